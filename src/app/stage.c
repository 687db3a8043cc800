#include "app/stage.h"

ShapeOptions shapes_for(const Settings *settings)
{
    return (ShapeOptions){.lods = settings->lod_error > 0,
                          .clusters = settings->cull & CULL_CLUSTER ||
                                      settings->method->rasteriser == RASTERISER_COMPUTE};
}

static void unload(Stage *stage)
{
    if (!stage->renderer)
        return;
    command_log_destroy(stage->command_log);
    method_state_free(&stage->methods);
    renderer_destroy(stage->renderer);
}

bool stage_upload(Stage *stage, Programs *programs, Error *error)
{
    unload(stage);
    Renderer *r = stage->renderer = renderer_create(programs, &stage->layout, error);
    if (!r)
        return false;
    stage->command_log = command_log_create(r);
    stage->inspector = (Inspector){buffer_create(&r->gpu, "Boxed", "objects with bounds shown", 0),
                                   uniforms_create(&r->gpu, "FrozenBlock"), target_create(&r->gpu)};
    r->inspected.fates = buffer_create(&r->gpu, "Fates", "objects' fates", 0);
    r->inspected.fragment_counts = buffer_create(&r->gpu, "Overdraw", "fragment counts", 0);
    return true;
}

bool stage_draw(Stage *stage, const Settings *settings, const Shot *shot, Error *error)
{
    Frame frame;
    if (!frame_begin(&frame, stage->renderer, settings, shot, error))
        return false;
    method_draw_opaque(&stage->methods, &frame);
    return frame_end(&frame, error);
}

void stage_free(Stage *stage)
{
    if (!stage)
        return;
    unload(stage);
    layout_free(&stage->layout);
    scene_free(&stage->scene);
    free(stage);
}
