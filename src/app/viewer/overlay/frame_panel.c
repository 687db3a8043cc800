#include "app/viewer/overlay/panels.h"

#include <string.h>

#include "app/methods/methods.h"
#include "shared/inspect.h"

enum {
    LEFT = MARGIN + PADDING,
    INNER_WIDTH = FRAME_PANEL_WIDTH - 2 * PADDING,
    RIGHT = LEFT + INNER_WIDTH,
    MENUS_TOP = MARGIN + PADDING + 52
};

static const Color FATES[] = {FATE_COLORS};
static const TextStyle PLAIN = {0}, DIM = {.color = COLOR_DIM}, NUMBER = {.ends_at_x = true};

static void paint_headline(Canvas *canvas, const FrameReport *report, const Capabilities *can,
                           float top)
{
    canvas_text(canvas, LEFT, top + 12, (TextStyle){.color = COLOR_ACCENT, .size = 25},
                "%s draw call%s", grouped(report->draw_calls).text,
                report->draw_calls == 1 ? "" : "s");
    Error gpu;
    error_set(&gpu, "%.*s", (int)strcspn(can->renderer, "/("),
              can->renderer); // without the details
    const float x = can->software ? canvas_text(canvas, LEFT, top + 38, DIM, "software: ") : LEFT;
    canvas_name(canvas, x, top + 38, DIM, gpu.text, RIGHT - x);
}

static Area menu_button(Menu menu)
{
    const float split = 0.54f * INNER_WIDTH;
    return menu == MENU_METHODS ? (Area){LEFT, MENUS_TOP, split - 6, 24}
                                : (Area){LEFT + split, MENUS_TOP, INNER_WIDTH - split, 24};
}

static void paint_menu_button(Canvas *canvas, Menu menu, const char *choice)
{
    const Area area = menu_button(menu);
    const bool is_lit = canvas_control(canvas, CONTROL_MENU, menu, area);
    canvas_box(canvas, area, 5, is_lit ? COLOR_HOVER : COLOR_WELL);
    canvas_text(canvas, area.x + 8, area.y + 12, PLAIN, "%s", choice);
    canvas_text(canvas, area.x + area.width - 15, area.y + 12, DIM, "▾");
}

static const char *menu_item(Menu menu, uint32_t index)
{
    return menu == MENU_VIEWS ? SHOW_NAMES[index] : METHODS[index] ? METHODS[index]->name : NULL;
}

void paint_menu(Canvas *canvas, Menu menu, const Renderer *r, const Settings *settings)
{
    if (menu == MENU_NONE)
        return;
    uint32_t count = 0;
    while (menu_item(menu, count))
        count++;
    const Area button = menu_button(menu);
    const Area area = {button.x, button.y + 27, button.width, (float)count * SWITCH_HEIGHT + 8};
    canvas_box(canvas, area, 9, COLOR_WELL); // so that nothing shows through the panel
    canvas_end_panel_at(canvas, canvas_begin_panel(canvas), area, area.y + area.height);
    for (uint32_t i = 0; i < count; i++) {
        const Area row = {area.x + 4, area.y + 4 + (float)i * SWITCH_HEIGHT, area.width - 8,
                          SWITCH_HEIGHT};
        const bool is_view = menu == MENU_VIEWS;
        const bool is_chosen = is_view ? i == settings->show : METHODS[i] == settings->method;
        const bool can_run = is_view || method_can_run(METHODS[i], r, &(Error){""});
        paint_target(canvas, is_view ? CONTROL_VIEW : CONTROL_METHOD, i, row);
        const Color color = is_chosen ? COLOR_ACCENT : can_run ? COLOR_TEXT : COLOR_OFF;
        canvas_text(canvas, row.x + 4, row.y + 10, (TextStyle){.color = color}, "%s",
                    menu_item(menu, i));
    }
}

// Each of these paints from `top` down, and returns where it ends.
static float paint_count(Canvas *canvas, const char *label, uint64_t count, float top)
{
    canvas_text(canvas, LEFT, top + LINE_HEIGHT / 2.0f, DIM, "%s", label);
    canvas_text(canvas, RIGHT, top + LINE_HEIGHT / 2.0f, NUMBER, "%s", grouped(count).text);
    return top + LINE_HEIGHT;
}

// What is left after each test, and in its fate's colour what the test took away.
static float paint_funnel(Canvas *canvas, const FrameReport *report, uint32_t objects, float top)
{
    const struct {
        const char *label;
        uint32_t lost, fate;
    } stages[] = {{"objects", 0, FATE_DRAWN},
                  {"in the frustum", report->outside_frustum, FATE_OUTSIDE_FRUSTUM},
                  {"within the distance", report->too_far, FATE_TOO_FAR},
                  {"not occluded, so drawn", report->occluded, FATE_OCCLUDED}};
    const float unit = INNER_WIDTH / (float)MAX(objects, 1);
    uint32_t left = objects;
    for (size_t i = 0; i < LENGTH(stages); i++) {
        const uint32_t before = left;
        left -= MIN(stages[i].lost, left);
        top = paint_count(canvas, stages[i].label, left, top);
        canvas_box(canvas, (Area){LEFT, top, INNER_WIDTH, 6}, 3, COLOR_WELL);
        canvas_box(canvas, (Area){LEFT, top, unit * (float)before, 6}, 3, FATES[stages[i].fate]);
        canvas_box(canvas, (Area){LEFT, top, unit * (float)left, 6}, 3, FATES[FATE_DRAWN]);
        top += 10;
    }
    return top;
}

static float paint_share(Canvas *canvas, const char *label, uint64_t part, uint64_t all, float top)
{
    canvas_text(canvas, LEFT, top + LINE_HEIGHT / 2.0f, DIM, "%s", label);
    canvas_text(canvas, RIGHT, top + LINE_HEIGHT / 2.0f, NUMBER, "%s of %s", grouped(part).text,
                grouped(all).text);
    return top + LINE_HEIGHT;
}

static float paint_work(Canvas *canvas, const FrameReport *report, float top)
{
    if (report->clusters_tested > 0)
        top = paint_share(canvas, "clusters", report->clusters_drawn, report->clusters_tested, top);
    const PageReport *pages = &report->pages;
    if (pages->all > 0 || pages->budget_is_too_small) {
        top = paint_share(canvas, "resident pages", pages->resident, pages->all, top);
        top = paint_share(canvas,
                          pages->budget_is_too_small ? "budget too small, MB" : "geometry, MB",
                          pages->geometry_bytes >> 20, pages->budget_bytes >> 20, top);
        top = paint_count(canvas, "missing pages", pages->missing, top);
    }
    top = paint_count(canvas, "commands", report->commands, top);
    return paint_count(canvas, "triangles", report->drawn_triangles, top);
}

static float paint_settings(Canvas *canvas, const Settings *settings, const FrameReport *report,
                            bool half_resolution, float top)
{
    const Settings used = settings_in_use(settings);
    paint_menu_button(canvas, MENU_METHODS, settings->method->name);
    paint_menu_button(canvas, MENU_VIEWS, SHOW_NAMES[settings->show]);
    const Switch switches[] = {{"frustum", '1', used.cull & CULL_FRUSTUM},
                               {"distance", '2', used.cull & CULL_DISTANCE},
                               {"occlusion", '3', used.cull & CULL_OCCLUSION},
                               {"cluster", '4', used.cull & CULL_CLUSTER},
                               {"LOD", 'l', settings->lod_error > 0},
                               {"shadows", 'n', settings->shadows},
                               {"AA", 'z', settings->aa},
                               {"AO", 'u', settings->ao},
                               {"half size", 'x', half_resolution},
                               {report->textures, 't', true},
                               {COMPACTION_NAMES[used.compaction], 'k', true},
                               {"core", 'c', settings_are_core(settings)}};
    return paint_switches(canvas, switches, LENGTH(switches), 3,
                          (Area){LEFT, top + 32, INNER_WIDTH, 0});
}

void paint_frame_panel(Canvas *canvas, const History *history, const Renderer *r,
                       const Settings *settings, bool half_resolution)
{
    const FrameReport *report = &history->latest;
    const uint32_t panel = canvas_begin_panel(canvas);
    paint_headline(canvas, report, &r->gpu.gl->can, MARGIN + PADDING);
    float y = paint_settings(canvas, settings, report, half_resolution, MENUS_TOP) + 8;
    y = paint_funnel(canvas, report, layout_shown_objects(r->layout), y);
    y = paint_work(canvas, report, y) + 6;
    y = paint_times(canvas, history, LEFT, y);
    canvas_end_panel_at(canvas, panel, (Area){MARGIN, MARGIN, FRAME_PANEL_WIDTH, 0}, y + 10);
}
