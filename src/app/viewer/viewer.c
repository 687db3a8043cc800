#include "app/viewer/state.h"

#include <string.h>

#include "base/os.h"
#include "lib/warm_up.h"

static const double SECONDS_BETWEEN_CHECKS = 0.25, LONGEST_STEP = 0.25;

static void use_input(Viewer *v, double frame_seconds)
{
    Input *input = &v->window.input;
    bool has_typed = v->is_finding;
    for (uint32_t i = 0; i < count_of(input->events); i++) {
        const Event *event = &input->events[i];
        if (event->kind != KEY_PRESSED && v->loaded)
            use_mouse(v, event, frame_seconds);
        else if (event->kind == KEY_PRESSED && !(v->is_finding && type_in_finder(v, event->key)))
            press_key(v, event->key);
        has_typed |= v->is_finding;
    }
    if (has_typed) { // those keys are letters too, and the arrows walk the list
        input->steering.move = glms_vec3_zero();
        input->steering.turn = glms_vec2_zero();
    }
}

static void steer(Viewer *v, float seconds)
{
    Steering steering = v->window.input.steering;
    const bool frozen = v->settings.show == SHOW_FROZEN;
    if (frozen ? glms_vec2_norm2(steering.turn) > 0
               : steering_moves(&steering) || v->pilot.glide_left > 0)
        v->follows_path = false;
    if (frozen) {
        v->frozen = camera_steered(v->frozen, glms_vec2_scale(steering.turn, seconds));
        steering.turn = glms_vec2_zero();
    }
    pilot_steer(&v->pilot, &steering, seconds);
    if (steering.wheel != 0 && !v->pilot.orbiting && v->pilot.camera.fov > 0)
        viewer_say(v, "Speed: %.3g units a second", (double)v->pilot.speed);
}

// With --frames, time passes as it does in `render`.
static void advance(Viewer *v, double seconds)
{
    const double step = v->request->frames ? 1 / 60.0 : seconds;
    v->clock += step;
    if (v->frames == 0 || v->paused)
        return;
    v->seconds += step;
    Camera *camera = viewer_culling_camera(v);
    if (v->request->turn != 0)
        *camera = camera_turned(*camera, v->request->turn);
}

// Says it once, and keeps it for the window until it is over.
static void note_problem(Error *problem, bool ok, const Error *error)
{
    if (!ok && strcmp(problem->text, error->text) != 0)
        report("%s", error->text);
    *problem = ok ? (Error){""} : *error;
}

static void reload_shaders(Viewer *v)
{
    uint32_t changed = 0;
    Error error;
    const bool ok = programs_reload(&v->programs, &changed, &error);
    if (changed == 0)
        return;
    note_problem(&v->shader_problem, ok, &error);
    if (ok)
        viewer_announce(v, "reloaded the shaders", COLOR_ACCENT);
}

// Asking the driver may wait for its thread, so it is not done in every frame.
static bool check_context(Viewer *v, Error *error)
{
    Error fault;
    if (gl_check(&v->window.gl, &fault) || !gl_fault_is_fatal(&fault))
        return true;
    *error = fault;
    return false;
}

// A failed frame leaves the window up, since a key, a resize or an edit can mend it, unless the
// context is past saving or the command line asked for what cannot be.
static bool draw(Viewer *v, Error *error)
{
    const Viewpoint viewpoint = viewer_viewpoint(v);
    const Inspection inspection = viewer_inspection(v);
    CommandLog *log = v->loaded->command_log;
    const bool shows_commands =
        (v->lists_commands || v->selection.has_object) && !v->overlay_hidden;
    command_log_watch(log, shows_commands ? command_log_enough(log) : 0);
    const bool ok = inspect_draw(v->loaded, &v->settings, &viewpoint, &inspection, error);
    command_log_end_frame(log);
    if (!viewer_holds_commands(v))
        v->draws = command_log_read(log, false);
    if (ok)
        selection_update(&v->selection,
                         &(DrawnFrame){v->loaded, &v->settings, &viewpoint, &inspection}, v->draws);
    if (!ok && (!check_context(v, error) || gl_fault_is_fatal(error) || v->request->frames ||
                (v->frames == 0 && !v->request->shader_folder)))
        return false;
    note_problem(&v->frame_problem, ok, error);
    v->frames += ok;
    return true;
}

static void take_reports(Viewer *v)
{
    FrameReport report;
    while (reports_take(&v->loaded->renderer->reports, false, &report)) {
        history_add(&v->history, &report, os_seconds());
        if (!v->frame_problem.text[0])
            scenes_keep_pace(v, &report);
    }
}

static bool show_frame(Viewer *v, double seconds, Error *error)
{
    if (v->loaded) {
        update_choosing(v);
        steer(v, (float)fmin(seconds, LONGEST_STEP));
        advance(v, seconds);
        update_flights(v);
        take_reports(v);
        if (!draw(v, error))
            return false;
    }
    present(v);
    if (gl_take_fault(&v->window.gl, error))
        return true;
    if (!check_context(v, error) || gl_fault_is_fatal(error) || !v->request->shader_folder)
        return false;
    note_problem(&v->shader_problem, false, error); // the overlay's own shader is broken
    return true;
}

static double seconds_to_idle(const Viewer *v)
{
    if (v->window.minimised || v->frame_problem.text[0])
        return 0.1;
    return v->loaded ? 0 : 0.01;
}

static bool run_until_closed(Viewer *v, Error *error)
{
    double before = os_seconds(), checked = before;
    while (!v->window.closing && (!v->request->frames || v->frames < v->request->frames)) {
        window_poll(&v->window, seconds_to_idle(v));
        if (!scenes_update(v, error))
            return false;
        const double now = os_seconds();
        use_input(v, now - before);
        if (now - checked > SECONDS_BETWEEN_CHECKS) {
            checked = now;
            if (v->request->shader_folder)
                reload_shaders(v);
            if (!check_context(v, error))
                return false;
        }
        if (!v->window.minimised && !show_frame(v, now - before, error))
            return false;
        before = now;
    }
    return check_context(v, error);
}

static FrameReport last_report(Viewer *v)
{
    return v->loaded ? reports_take_last(&v->loaded->renderer->reports) : (FrameReport){0};
}

bool viewer_run(const ViewerRequest *request, FrameReport *last, Error *error)
{
    Viewer *v = allocate(1, sizeof *v);
    v->request = request;
    v->settings = request->settings;
    v->hi_z_level = request->hi_z_level;
    v->seconds = request->time;
    bool ok =
        window_open(&v->window, request->width, request->height, request->size_in_points, error);
    if (ok) {
        scenes_open_first(v);
        v->programs = (Programs){.gl = &v->window.gl, .places.folder = request->shader_folder};
        warm_up(&v->programs, &request->settings);
        queries_warm_up(&v->programs);
        canvas_create(&v->canvas, &v->programs);
        ok = run_until_closed(v, error);
        if (ok)
            *last = last_report(v);
        scenes_close(v);
        canvas_destroy(&v->canvas);
        programs_free(&v->programs);
        window_close(&v->window);
        loader_free(v->loader); // last, since it may have to finish
    }
    free(v->name);
    free(v);
    return ok;
}
