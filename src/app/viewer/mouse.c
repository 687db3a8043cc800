// What the pointer does: to the controls that the last frame's overlay left, or else to the scene.
#include "app/viewer/state.h"

#include "app/methods/methods.h"
#include "base/os.h"

enum { CLICK_POINTS = 4, ROWS_A_NOTCH = 3 }; // a click that moves further is a drag
static const double DOUBLE_CLICK_SECONDS = 0.4;

static bool is_near(const Viewer *v, vec2s a, vec2s b)
{
    return glms_vec2_distance(a, b) <= CLICK_POINTS * v->window.scale;
}

static vec2s in_points(const Viewer *v, vec2s pixels)
{
    return glms_vec2_divs(pixels, v->canvas.scale);
}

static float share_along(float place, float start, float length)
{
    return glm_clamp_zo((place - start - GRIP_MARGIN) / fmaxf(length - 2 * GRIP_MARGIN, 1));
}

// For as long as the button is down.
static void hold_control(Viewer *v, const Control *control, vec2s at)
{
    const Area area = control->area;
    if (control->kind == CONTROL_SLIDER) {
        slider_move(v, (Slider)control->value, share_along(at.x, area.x, area.width));
    } else if (control->kind == CONTROL_SCROLL_BAR) {
        Scroll *scroll = &v->scrolls[control->value];
        scroll_to(scroll,
                  (double)share_along(at.y, area.y, area.height) * (scroll->total - scroll->shown));
    }
}

static void choose_method(Viewer *v, const Method *method)
{
    Error error;
    if (method_can_run(method, v->loaded->renderer, &error))
        v->settings.method = method;
    else
        viewer_announce(v, error.text, COLOR_ALARM);
}

static void press_control(Viewer *v, const Control *control, bool is_double)
{
    switch (control->kind) {
    case CONTROL_KEY:
        press_key(v, control->value);
        break;
    case CONTROL_MENU:
        v->menu = (Menu)control->value;
        break;
    case CONTROL_METHOD:
        choose_method(v, METHODS[control->value]);
        break;
    case CONTROL_VIEW:
        viewer_set_show(v, (Show)control->value);
        break;
    case CONTROL_OBJECT:
    case CONTROL_BATCH:
        selection_set(&v->selection, control->value, control->kind == CONTROL_BATCH);
        v->flies_to_selection = is_double;
        break;
    case CONTROL_FOUND:
        choose_found(v, control->value);
        v->flies_to_selection = is_double;
        break;
    case CONTROL_SHOW_COMMAND:
        v->lists_commands = v->seeks_command = true;
        break;
    default:
        break;
    }
}

static void press(Viewer *v, const Event *event, double frame_seconds)
{
    Mouse *mouse = &v->mouse;
    const double now = os_seconds(); // events have no time, so a slow frame holds them back
    const bool is_double = !mouse->is_double && is_near(v, event->at, mouse->pressed_at) &&
                           now - mouse->pressed_time < DOUBLE_CLICK_SECONDS + frame_seconds;
    *mouse = (Mouse){.at = event->at,
                     .pressed_at = event->at,
                     .pressed_time = now,
                     .is_down = true,
                     .is_left = event->is_left,
                     .is_double = is_double,
                     .held = canvas_control_at(&v->canvas, in_points(v, event->at), CONTROL_NONE)};
    Control *held = &mouse->held;
    const bool only_closes_menu =
        v->menu != MENU_NONE && held->kind != CONTROL_METHOD && held->kind != CONTROL_VIEW;
    if (only_closes_menu || v->lists_keys || (!event->is_left && held->kind != CONTROL_NONE))
        held->kind = CONTROL_PANEL;
    v->menu = MENU_NONE;
    v->lists_keys = false;
    press_control(v, held, is_double);
    hold_control(v, held, in_points(v, event->at));
}

static void move(Viewer *v, vec2s to, Steering *steering)
{
    Mouse *mouse = &v->mouse;
    const vec2s from = mouse->is_dragging ? mouse->at : mouse->pressed_at;
    mouse->at = to;
    const Control list = canvas_control_at(&v->canvas, in_points(v, to), CONTROL_LIST);
    if (!mouse->is_down) {
        v->points_at_commands = list.kind == CONTROL_LIST && list.value == LIST_COMMANDS;
    } else if (mouse->held.kind != CONTROL_NONE) {
        hold_control(v, &mouse->held, in_points(v, to));
    } else if (mouse->is_dragging || !is_near(v, to, from)) {
        mouse->is_dragging = true;
        vec2s *way = mouse->is_left ? &steering->drag : &steering->pan;
        way->x += (to.x - from.x) / (float)v->window.height;
        way->y -= (to.y - from.y) / (float)v->window.height;
    }
}

static void release(Viewer *v)
{
    Mouse *mouse = &v->mouse;
    if (mouse->is_down && mouse->is_left && mouse->held.kind == CONTROL_NONE &&
        !mouse->is_dragging) {
        const vec2s size = {{(float)v->window.width, (float)v->window.height}};
        selection_pick(&v->selection, glms_vec2_div(glms_vec2_adds(mouse->pressed_at, 0.5f), size));
        v->flies_to_selection = mouse->is_double;
    }
    mouse->is_down = false;
}

static void turn_wheel(Viewer *v, const Event *event, Steering *steering)
{
    const vec2s at = in_points(v, event->at);
    const Control list = canvas_control_at(&v->canvas, at, CONTROL_LIST);
    if (list.kind == CONTROL_LIST) {
        Scroll *scroll = &v->scrolls[list.value];
        const float rows = ceilf(ROWS_A_NOTCH * fabsf(event->wheel));
        scroll_to(scroll, scroll->first - (double)copysignf(rows, event->wheel));
    } else if (canvas_control_at(&v->canvas, at, CONTROL_NONE).kind == CONTROL_NONE) {
        steering->wheel += event->wheel;
    }
}

void use_mouse(Viewer *v, const Event *event, double frame_seconds)
{
    Steering *steering = &v->window.input.steering;
    if (event->kind == POINTER_MOVED)
        move(v, event->at, steering);
    else if (event->kind == POINTER_PRESSED)
        press(v, event, frame_seconds);
    else if (event->kind == POINTER_RELEASED)
        release(v);
    else
        turn_wheel(v, event, steering);
}
