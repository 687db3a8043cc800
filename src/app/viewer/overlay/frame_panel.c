#include "app/viewer/overlay/panels.h"

#include "app/methods/methods.h"
#include "shared/inspect.h"

enum {
    LEFT = MARGIN + PADDING,
    INNER_WIDTH = FRAME_PANEL_WIDTH - 2 * PADDING,
    RIGHT = LEFT + INNER_WIDTH
};

static const Color FATES[] = {FATE_COLORS};
static const TextStyle PLAIN = {0}, DIM = {.color = COLOR_DIM}, NUMBER = {.ends_at_x = true};

// Each function paints from `top` down, and returns where it ends.
static float paint_headline(Canvas *canvas, const FrameReport *report, float top)
{
    canvas_text(canvas, LEFT, top + 12, (TextStyle){.color = COLOR_ACCENT, .size = 25},
                "%s draw call%s", grouped(report->draw_calls).text,
                report->draw_calls == 1 ? "" : "s");
    canvas_text(canvas, LEFT, top + 40, (TextStyle){.size = 15}, "%s", report->method);
    canvas_text(canvas, RIGHT, top + 41, (TextStyle){.color = COLOR_DIM, .ends_at_x = true},
                "H for keys");
    return top + 58;
}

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
        top = paint_share(canvas, pages->budget_is_too_small ? "budget too small, MB" : "geometry, MB",
                          pages->geometry_bytes >> 20, pages->budget_bytes >> 20, top);
        top = paint_count(canvas, "missing pages", pages->missing, top);
    }
    top = paint_count(canvas, "commands", report->commands, top);
    return paint_count(canvas, "triangles", report->drawn_triangles, top);
}

static float paint_switches(Canvas *canvas, const Settings *settings, const FrameReport *report,
                            float top)
{
    const Settings used = settings_in_use(settings);
    const uint32_t cull = used.cull;
    const struct {
        const char *key, *label;
        bool on;
    } switches[] = {{"1", "frustum", cull & CULL_FRUSTUM},
                    {"2", "distance", cull & CULL_DISTANCE},
                    {"3", "occlusion", cull & CULL_OCCLUSION},
                    {"4", "cluster", cull & CULL_CLUSTER},
                    {"L", "LOD", settings->lod_error > 0},
                    {"N", "shadows", settings->shadows},
                    {"T", report->textures, true},
                    {"K", COMPACTION_NAMES[used.compaction], true},
                    {"V", SHOW_NAMES[settings->show], true}};
    for (uint32_t i = 0; i < LENGTH(switches); i++) {
        const uint32_t column = i % 3, row = i / 3;
        const float x = LEFT + (float)column * 95, y = top + (float)row * 21 + 8;
        const bool on = switches[i].on;
        canvas_box(canvas, (Area){x, y - 8, 16, 16}, 4, on ? COLOR_ACCENT : COLOR_WELL);
        canvas_text(canvas, x + 4, y, (TextStyle){.color = on ? 0x0c101a : COLOR_DIM}, "%s",
                    switches[i].key);
        canvas_text(canvas, x + 22, y, on ? PLAIN : (TextStyle){.color = COLOR_OFF}, "%s",
                    switches[i].label);
    }
    return top + 58;
}

void paint_frame_panel(Canvas *canvas, const History *history, const Settings *settings,
                       uint32_t objects)
{
    const FrameReport *report = &history->latest;
    const uint32_t panel = canvas_begin_panel(canvas);
    float y = paint_headline(canvas, report, MARGIN + PADDING);
    y = paint_switches(canvas, settings, report, y) + 12;
    y = paint_funnel(canvas, report, objects, y);
    y = paint_work(canvas, report, y) + 10;
    y = paint_times(canvas, history, LEFT, y);
    canvas_end_panel(canvas, panel, (Area){MARGIN, MARGIN, FRAME_PANEL_WIDTH, y + 10 - MARGIN});
}
