// Recording a flight, and following a path. Both are about the culling camera, so in the frozen
// view a path can be watched from outside.
#include "app/viewer/state.h"

static const double SECONDS_BETWEEN_KEYS = 1 / 60.0 - 1e-3;

static void forget_recording(Viewer *v)
{
    if (v->path == &v->recorded)
        v->path = NULL;
    flight_free(&v->flight);
    camera_path_free(&v->recorded);
    v->flight = (Flight){0};
    v->recorded = (CameraPath){0};
}

static void stop_recording(Viewer *v)
{
    v->is_recording = false;
    flight_add(&v->flight, v->clock, viewer_culling_camera(v));
    char name[32];
    free_file_name(name, sizeof name, "glb");
    Error line;
    const bool ok = flight_save(&v->flight, &v->loaded->scene, name, &line);
    if (ok)
        error_set(&line, "saved %s: Y plays it, and so does --path", name);
    viewer_announce(v, line.text, ok ? COLOR_ACCENT : COLOR_ALARM);
    if (count_of(v->flight.times) < 2)
        return;
    v->recorded = flight_path(&v->flight);
    v->path = &v->recorded;
    v->path_fov = 0;
    v->follows_path = false;
}

void switch_recording(Viewer *v, int value)
{
    (void)value;
    if (v->is_recording) {
        stop_recording(v);
        return;
    }
    v->follows_path &= v->path != &v->recorded;
    forget_recording(v);
    v->is_recording = true;
    flight_add(&v->flight, v->clock, viewer_culling_camera(v));
}

static void play(Viewer *v)
{
    v->follows_path = true;
    v->paused = false;
    v->seconds = 0;
    v->pilot.glide_left *= v->settings.show == SHOW_FROZEN;
    viewer_say(v, "Following a path of %.3g s; steer to leave it", v->path->duration);
}

void switch_playing(Viewer *v, int value)
{
    (void)value;
    if (v->is_recording)
        stop_recording(v);
    if (!v->path)
        v->path = v->loaded->scene.paths;
    if (v->follows_path)
        v->follows_path = false;
    else if (v->path)
        play(v);
    else
        viewer_say(v, "The scene has no animated camera; J records a flight");
}

void flights_end(Viewer *v)
{
    if (v->is_recording)
        stop_recording(v);
    forget_recording(v);
    v->path = NULL;
    v->follows_path = false;
}

void flights_take(Viewer *v, Scene *from)
{
    flights_end(v);
    scene_take_paths(&v->loaded->scene, from);
    v->path = v->loaded->scene.paths;
    v->path_fov = 0;
    play(v);
}

void update_flights(Viewer *v)
{
    Camera *camera = viewer_culling_camera(v);
    if (v->follows_path)
        *camera = camera_on_path(v->path, v->path_fov, v->seconds);
    if (v->is_recording &&
        v->clock - v->flight.start - (double)arrlast(v->flight.times) >= SECONDS_BETWEEN_KEYS)
        flight_add(&v->flight, v->clock, camera);
}
