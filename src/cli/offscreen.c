#include "cli/offscreen.h"

#include "render/warm_up.h"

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
    stage_close(&offscreen->stage);
    const float aspect = (float)options->size.width / (float)options->size.height;
    return stage_open(&offscreen->stage, &offscreen->programs, &options->scene, shapes, error) &&
           scene_camera(&offscreen->stage.scene, &options->camera, aspect, &offscreen->shot.camera,
                        error);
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
    stage_close(&offscreen->stage);
    programs_free(&offscreen->programs);
    headless_close(&offscreen->headless);
}
