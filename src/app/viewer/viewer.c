#include "app/viewer/state.h"

#include <string.h>

#include "app/viewer/overlay/panels.h"
#include "base/os.h"
#include "lib/warm_up.h"

static const double SECONDS_BETWEEN_CHECKS = 0.25, LONGEST_STEP = 0.25;

static void steer(Viewer *v, float seconds)
{
    Steering steering = v->window.input.steering;
    const bool frozen = v->settings.show == SHOW_FROZEN;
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
    if (v->frames == 0 || v->paused)
        return;
    v->seconds += v->request->frames ? 1 / 60.0 : seconds;
    Camera *camera = v->settings.show == SHOW_FROZEN ? &v->frozen : &v->pilot.camera;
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
    command_log_watch(v->loaded->command_log,
                      v->lists_commands && !v->overlay_hidden ? MOST_COMMANDS_SHOWN : 0);
    const bool ok = inspect_draw(v->loaded, &v->settings, &viewpoint, &inspection, error);
    command_log_end_frame(v->loaded->command_log);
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
        steer(v, (float)fmin(seconds, LONGEST_STEP));
        advance(v, seconds);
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
        for (uint32_t i = 0; i < count_of(v->window.input.keys); i++)
            press_key(v, v->window.input.keys[i]);

        const double now = os_seconds();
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
        canvas_create(&v->canvas, &v->programs);
        ok = run_until_closed(v, error);
        if (ok)
            *last = last_report(v);
        loaded_scene_free(v->loaded);
        canvas_destroy(&v->canvas);
        programs_free(&v->programs);
        window_close(&v->window);
        loader_free(v->loader); // last, since it may have to finish
    }
    free(v->name);
    free(v);
    return ok;
}
