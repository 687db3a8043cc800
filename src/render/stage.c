#include "render/stage.h"

#include "layout/capacity.h"
#include "render/methods/methods.h"

ShapeOptions shapes_for(const Settings *settings)
{
    return (ShapeOptions){.lods = settings->lod_error > 0,
                          .clusters =
                              settings->cull & CULL_CLUSTER || settings->method->own_rasteriser};
}

bool stage_adopt(Stage *stage, Programs *programs, Scene scene, ShapeOptions shapes, Error *error)
{
    *stage = (Stage){.scene = scene};
    if (layout_build(&stage->layout, &stage->scene, shapes, error))
        stage->renderer = renderer_create(programs, &stage->layout, error);
    if (stage->renderer)
        return true;
    stage_close(stage);
    return false;
}

bool stage_open(Stage *stage, Programs *programs, const SceneRequest *request, ShapeOptions shapes,
                Error *error)
{
    Scene scene;
    if (!scene_open(request, room_in(programs->gl->can.storage_block_bytes), &scene, error))
        return false;
    return stage_adopt(stage, programs, scene, shapes, error) ||
           failure_in(error, "%s", request->name);
}

void stage_close(Stage *stage)
{
    renderer_destroy(stage->renderer);
    layout_free(&stage->layout);
    scene_free(&stage->scene);
    stage->renderer = NULL;
}
