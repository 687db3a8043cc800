#include "app/cli/offscreen.h"

#include "app/loader.h"
#include "lib/warm_up.h"

bool offscreen_start(Offscreen *offscreen, const Options *options, Error *error)
{
    *offscreen = (Offscreen){
        .programs = {.gl = &offscreen->headless.gl, .places.folder = options->shader_folder},
        .shot = {.width = options->size.width,
                 .height = options->size.height,
                 .animated = options->has_time,
                 .seconds = options->time}};
    const Shaders shaders = options->shader_folder ? ANY_SHADERS : OUR_SHADERS;
    if (!headless_open(&offscreen->headless, options->device, shaders, error))
        return false;
    warm_up(&offscreen->programs, &options->settings);
    return true;
}

bool offscreen_load(Offscreen *offscreen, const Options *options, ShapeOptions shapes, Error *error)
{
    stage_free(offscreen->stage);
    SceneRequest scene = options->scene;
    scene.output = options->chart ? options->chart : options->output;
    Loader *loader = loader_start(&scene, shapes, &offscreen->headless.gl.can);
    while (!loader_is_ready(loader))
        if (!programs_finish_one(&offscreen->programs))
            break;
    Stage *stage = offscreen->stage = loader_take(loader, error);
    loader_free(loader);
    if (!stage)
        return false;
    if (!stage_upload(stage, &offscreen->programs, error))
        return failure_in(error, "%s", options->scene.name);
    const float aspect = (float)options->size.width / (float)options->size.height;
    const CameraRequest request = camera_request(&stage->scene, &options->camera);
    Camera camera;
    if (!scene_camera(&stage->scene, &request, aspect, &camera, error))
        return false;
    offscreen->shot.camera = camera_uncropped(camera, aspect);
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

void offscreen_close(Offscreen *offscreen)
{
    stage_free(offscreen->stage);
    programs_free(&offscreen->programs);
    headless_close(&offscreen->headless);
}
