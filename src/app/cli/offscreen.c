#include "app/cli/offscreen.h"

#include "app/loader.h"
#include "lib/warm_up.h"

bool offscreen_start(Offscreen *offscreen, const Options *options, Error *error)
{
    *offscreen = (Offscreen){
        .programs = {.gl = &offscreen->headless.gl, .places.folder = options->shader_folder}};
    const Shaders shaders = options->shader_folder ? ANY_SHADERS : OUR_SHADERS;
    if (!headless_open(&offscreen->headless, options->device, shaders, error))
        return false;
    warm_up(&offscreen->programs, &options->settings);
    return true;
}

bool offscreen_load(Offscreen *offscreen, const Options *options, ShapeOptions shapes, Error *error)
{
    loaded_scene_free(offscreen->loaded);
    SceneRequest scene = options->scene;
    scene.output = options->chart ? options->chart : options->output;
    Loader *loader = loader_start(&scene, shapes, &offscreen->headless.gl.can);
    while (!loader_is_ready(loader))
        if (!programs_finish_one(&offscreen->programs))
            break;
    LoadedScene *loaded = offscreen->loaded = loader_take(loader, error);
    loader_free(loader);
    if (!loaded)
        return false;
    loaded->patience = PATIENCE_FOR_PAGES;
    if (!loaded_scene_upload(loaded, &offscreen->programs, error))
        return failure_in(error, "%s", options->scene.name);
    const float aspect = (float)options->size.width / (float)options->size.height;
    const CameraRequest request = camera_request(&loaded->scene, &options->camera);
    Camera camera;
    if (!scene_camera(&loaded->scene, &request, aspect, &camera, error))
        return scene.path ? failure_in(error, "--path %s", scene.path) : false;
    const bool animated = options->has_time || scene.path;
    Sequence *sequence = &offscreen->sequence;
    *sequence = (Sequence){.first = {.camera = camera_uncropped(camera, aspect),
                                     .width = options->size.width,
                                     .height = options->size.height,
                                     .animated = animated,
                                     .seconds = options->time},
                           .path = animated ? scene_camera_path(&loaded->scene, &request) : NULL,
                           .fov = request.fov,
                           .turn = options->turn,
                           .rate = options->frame_rate};
    sequence->first = sequence_frame(sequence, 0);
    return true;
}

bool offscreen_open(Offscreen *offscreen, const Options *options, ShapeOptions shapes, Error *error)
{
    if (!offscreen_start(offscreen, options, error))
        return false;
    if (offscreen_load(offscreen, options, shapes, error))
        return true;
    offscreen_close(offscreen);
    return false;
}

// The pictures were right, or a frame would have failed, but the budget was not kept.
static void warn_if_over_budget(const Renderer *r)
{
    const uint64_t bytes = unpaged_geometry_bytes(&r->scene);
    if (r->streaming.budget > 0 && bytes > (uint64_t)r->streaming.budget << 20)
        report("warning: --geometry-budget is too small: %.1f MB of this scene cannot be streamed",
               (double)bytes / (1 << 20));
}

void offscreen_close(Offscreen *offscreen)
{
    if (offscreen->loaded && offscreen->loaded->renderer)
        warn_if_over_budget(offscreen->loaded->renderer);
    loaded_scene_free(offscreen->loaded);
    programs_free(&offscreen->programs);
    headless_close(&offscreen->headless);
}

uint32_t offscreen_cover_path(Offscreen *offscreen, const Options *options, uint32_t most)
{
    const FrameChoice choice = {options->frames, options->frame_rate, options->has_time};
    return sequence_cover_path(&offscreen->sequence, choice, most);
}
