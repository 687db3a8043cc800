// Which panels are up, and where each stands.
#include "app/viewer/state.h"

#include "app/viewer/overlay/legend.h"
#include "base/progress.h"

enum { NEEDED_WIDTH = 1120, NEEDED_HEIGHT = 700 }; // in points, for all panels at once
enum {
    LEAST_LIST_HEIGHT = 150,
    MOST_FINDER_HEIGHT = 280,
    LEGEND_HEIGHT = 44,
    SELECTION_PANEL_HEIGHT = 236
};

// The screen's own scale, or more in a large window, which may be on a projector. It shrinks to
// fit.
static float overlay_scale(const Viewer *v)
{
    const float width = (float)v->window.width, height = (float)v->window.height;
    const float wanted = fmaxf(v->window.scale, height / 780);
    const float fitting = fminf(width / NEEDED_WIDTH, height / NEEDED_HEIGHT);
    return fminf(wanted, fmaxf(fitting, 0.75f)) * (1 + (float)v->zoom / 8);
}

static float paint_tools(Viewer *v, Area room)
{
    const Switch tools[] = {{"sliders", 'i', v->shows_sliders},
                            {"find", '/', v->is_finding},
                            {"commands", 'b', v->lists_commands},
                            {"keys", 'h', v->lists_keys},
                            {"freeze", 'f', v->settings.show == SHOW_FROZEN},
                            {"pause", ' ', v->paused},
                            {"record", 'j', v->is_recording},
                            {"play", 'y', v->follows_path},
                            {"orbit", 'o', v->pilot.orbiting},
                            {"frame all", '0', false},
                            {"return", 'r', false},
                            {"Hi-Z", ']', v->settings.show == SHOW_HI_Z}};
    return paint_tools_panel(&v->canvas, tools, LENGTH(tools), room);
}

static float paint_sliders(Viewer *v, Area room)
{
    SliderFace faces[SLIDER_COUNT];
    sliders_read(v, faces);
    return paint_sliders_panel(&v->canvas, faces, SLIDER_COUNT, room);
}

static float paint_commands(Viewer *v, Area room)
{
    const Explanation *selection = viewer_explanation(v);
    Scroll *scroll = &v->scrolls[LIST_COMMANDS];
    if (v->seeks_command && selection && selection->buffer > 0)
        scroll->first = row_of_command(v->draws, selection->buffer, selection->command_index) - 1;
    v->seeks_command = false;
    const CommandTable table = {v->loaded, v->draws, selection, viewer_holds_commands(v)};
    room.height = fmaxf(room.height, LEAST_LIST_HEIGHT);
    return paint_commands_panel(&v->canvas, &table, scroll, room);
}

static void move_below(Area *room, float end)
{
    room->height -= end + PANEL_GAP - room->y;
    room->y = end + PANEL_GAP;
}

static float room_between_panels(const Canvas *canvas)
{
    return canvas->width - 2 * MARGIN - SIDE_PANEL_WIDTH - FRAME_PANEL_WIDTH;
}

// One above the other. In a narrow window they take the place of the frame's panel.
static void paint_side_panels(Viewer *v)
{
    Canvas *canvas = &v->canvas;
    const float bottom =
        v->settings.show == SHOW_FROZEN // above the frozen camera's picture
            ? 0.75f * canvas->height - 2 * MARGIN
            : canvas->height - MARGIN - (show_is_inspection(v->settings.show) ? LEGEND_HEIGHT : 0);
    Area room = {fmaxf(canvas->width - MARGIN - SIDE_PANEL_WIDTH, 0), MARGIN, SIDE_PANEL_WIDTH,
                 bottom - MARGIN};
    const float between = room_between_panels(canvas);
    if (between >= 0)
        move_below(&room, paint_tools(v, room));
    if (v->shows_sliders && between >= SLIDERS_WIDTH + 2 * PANEL_GAP)
        paint_sliders(v, (Area){room.x - PANEL_GAP - SLIDERS_WIDTH, MARGIN, SLIDERS_WIDTH, 0});
    else if (v->shows_sliders)
        move_below(&room, paint_sliders(v, room));

    // A list comes first, so that it stays in place when a click in it selects something.
    const Explanation *selection = viewer_explanation(v);
    Area list = room;
    list.height -= SELECTION_PANEL_HEIGHT + PANEL_GAP;
    if (v->is_finding) {
        list.height = glm_clamp(list.height, LEAST_LIST_HEIGHT, MOST_FINDER_HEIGHT);
        move_below(&room, paint_finder_panel(canvas, &v->finder, v->loaded, &v->scrolls[LIST_FOUND],
                                             list));
    } else if (v->lists_commands) {
        move_below(&room, paint_commands(v, list));
    }
    if (selection)
        paint_selection_panel(canvas, selection, room);
}

static void paint_panels(Viewer *v)
{
    Canvas *canvas = &v->canvas;
    Renderer *r = v->loaded->renderer;
    const Inspection inspection = viewer_inspection(v);
    paint_legend(canvas, r, v->settings.show, &inspection, &v->history.latest);
    if (v->overlay_hidden)
        return;
    const bool has_side_panel =
        v->shows_sliders || v->is_finding || v->lists_commands || viewer_explanation(v);
    if (room_between_panels(canvas) >= 0 || !has_side_panel)
        paint_frame_panel(canvas, &v->history, r, &v->settings, v->half_resolution);
    paint_side_panels(v);
    paint_menu(canvas, v->menu, r, &v->settings);
}

static void paint_messages(Viewer *v)
{
    Canvas *canvas = &v->canvas;
    const bool has_picture = viewer_has_picture(v),
               beside_panel = has_picture && !v->overlay_hidden;
    const float side = beside_panel ? FRAME_PANEL_WIDTH + 2 * MARGIN : MARGIN;
    const float left = side, right = fmaxf(canvas->width - side, left + 0.4f * canvas->width);
    float y = has_picture ? canvas->height - 62 : canvas->height / 2 + 2 * LINE_HEIGHT;

    const Error *problem = v->frame_problem.text[0] ? &v->frame_problem : &v->shader_problem;
    y = paint_message(canvas, problem->text, COLOR_ALARM, left, right, y);
    if (os_seconds() < v->notice.until && (v->notice.is_news || !v->overlay_hidden))
        y = paint_message(canvas, v->notice.text.text, v->notice.color, left, right, y);
    Error line;
    if (v->is_recording) {
        error_set(&line, "● Recording, %.0f s; J saves the flight", v->clock - v->flight.start);
        y = paint_message(canvas, line.text, COLOR_ALARM, left, right, y);
    }
    if (v->loader) {
        const double done = progress_of_job();
        if (done >= 0)
            error_set(&line, "Opening %s… %2.0f%%", loader_name(v->loader), 100 * done);
        else
            error_set(&line, "Opening %s…", loader_name(v->loader));
        paint_message(canvas, line.text, COLOR_ACCENT, left, right, y);
    }
}

void paint_overlay(Viewer *v, bool with_messages)
{
    canvas_begin(&v->canvas, v->window.width, v->window.height, overlay_scale(v));
    if (viewer_has_picture(v) && v->history.count > 0)
        paint_panels(v);
    if (with_messages)
        paint_messages(v);
    if (v->lists_keys)
        paint_keys(&v->canvas);
}
