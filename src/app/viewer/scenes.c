// Which scene is up: the first, a smaller one for a slow GPU, or a dropped file.
#include "app/viewer/state.h"

#include "app/methods/methods.h"
#include "lib/world/textures/textures.h"

// Whatever the settings are, since a key can switch them on.
static const ShapeOptions ALL_SHAPES = {.lods = true, .clusters = true};

static void open_requested(Viewer *v)
{
    SceneRequest request = v->request->scene;
    if (v->request->sizes_scene) {
        request.has_objects = true;
        request.objects = v->pace.objects;
    }
    v->loader = loader_start(&request, ALL_SHAPES, &v->window.gl.can);
}

static void announce_pace(Viewer *v)
{
    const Capabilities *can = &v->window.gl.can;
    Error line;
    if (v->pace.plain)
        error_set(
            &line,
            "frames are still slow, so anti-aliasing and ambient occlusion are off (keys Z and U)");
    else if (v->half_resolution)
        error_set(&line, "frames are still slow, so they are drawn at half resolution (key X)");
    else
        error_set(&line, "%s is %s, so the city has %s objects; --objects N sets another size",
                  can->renderer, can->software ? "a software driver" : "too slow for more",
                  grouped(v->pace.objects).text);
    viewer_announce(v, line.text, COLOR_TEXT);
}

void scenes_open_first(Viewer *v)
{
    v->pace = pace_start(v->window.gl.can.software);
    v->pace.settled = !v->request->sizes_scene;
    if (v->request->sizes_scene && v->window.gl.can.software)
        announce_pace(v);
    open_requested(v);
}

void scenes_keep_pace(Viewer *v, const FrameReport *report)
{
    if (v->loader || !pace_measure(&v->pace, fmax(report->cpu_ms, report->gpu_ms)))
        return;
    v->half_resolution = v->pace.half_resolution;
    if (v->pace.plain) {
        v->settings.aa = v->settings.ao = false;
        v->settings.forward = true;
    }
    announce_pace(v);
    if (!v->half_resolution)
        open_requested(v);
}

static CameraRequest camera_asked_for(const Viewer *v, const LoadedScene *loaded)
{
    return v->is_dropped ? (CameraRequest){0} : camera_request(&loaded->scene, &v->request->camera);
}

// All that can refuse a scene, tried while the one before it is still there.
static bool upload(Viewer *v, LoadedScene *loaded, Camera *camera, Error *error)
{
    const CameraRequest request = camera_asked_for(v, loaded);
    const bool ok = loaded_scene_upload(loaded, &v->programs, error) &&
                    method_can_run(v->settings.method, loaded->renderer, error) &&
                    renderer_use_textures(loaded->renderer, v->settings.textures, error) &&
                    scene_camera(&loaded->scene, &request, viewer_aspect(v), camera, error);
    return ok || failure_in(error, "%s", loader_name(v->loader));
}

void scenes_close(Viewer *v)
{
    flights_end(v);
    selection_free(&v->selection);
    finder_free(&v->finder);
    arrfree(v->canvas.controls);
    v->mouse = (Mouse){0};
    v->draws = NULL;
    v->has_moved_sun = false;
    loaded_scene_free(v->loaded);
    v->loaded = NULL;
}

static double longest_animation(const LoadedScene *loaded)
{
    enum { SWARM_SECONDS = 60 }; // it never repeats
    double longest = loaded->swarm ? SWARM_SECONDS : 0;
    for (uint32_t i = 0; i < count_of(loaded->scene.clips); i++)
        longest = fmax(longest, (double)loaded->scene.clips[i].duration);
    return longest;
}

static void put_up(Viewer *v, LoadedScene *loaded, Camera camera)
{
    scenes_close(v);
    free(v->name);
    v->loaded = loaded;
    v->name = format_text("%s", loader_name(v->loader));
    v->history = (History){0};
    if (v->is_dropped) {
        v->settings.distance = 0;
        v->seconds = 0;
        v->notice.until = 0;
    }
    const CameraRequest request = camera_asked_for(v, loaded);
    v->path = scene_camera_path(&loaded->scene, &request);
    v->path_fov = request.fov;
    v->follows_path = v->path;
    v->animation_duration = longest_animation(loaded);
    if (v->path)
        camera = camera_on_path(v->path, v->path_fov, v->seconds);
    v->home = v->frozen = camera;
    v->home_distance = v->settings.distance;
    const CameraRequest observer = camera_request(&loaded->scene, &v->request->observer);
    if (v->settings.show == SHOW_FROZEN)
        camera = viewer_observer(v, v->is_dropped ? &(CameraRequest){0} : &observer);
    v->pilot = pilot_start(camera, loaded->layout.subject.bounds, count_of(loaded->layout.objects));
}

static bool finish_loading(Viewer *v, Error *error)
{
    LoadedScene *loaded = loader_take(v->loader, error);
    Camera camera;
    const bool is_flight =
        loaded && v->is_dropped && v->loaded && loaded->scene.paths && !loaded->scene.objects;
    const bool ok = is_flight || (loaded && upload(v, loaded, &camera, error));
    if (is_flight)
        flights_take(v, &loaded->scene);
    if (ok && !is_flight)
        put_up(v, loaded, camera);
    else
        loaded_scene_free(loaded);
    loader_free(v->loader);
    v->loader = NULL;
    return ok;
}

bool scenes_update(Viewer *v, Error *error)
{
    if (v->loader && loader_is_ready(v->loader) && !finish_loading(v, error)) {
        if (!v->loaded)
            return false;
        viewer_announce(v, error->text, COLOR_ALARM);
    }

    if (!v->loaded)
        programs_finish_one(&v->programs);

    const char *dropped = v->window.input.dropped;
    if (dropped && v->loader) {
        viewer_say(v, "Drop it again when this one is open");
    } else if (dropped) {
        v->is_dropped = v->pace.settled = true;
        const SceneRequest request = {.name = dropped, .cache = v->request->scene.cache};
        v->loader = loader_start(&request, ALL_SHAPES, &v->window.gl.can);
    }
    return true;
}
