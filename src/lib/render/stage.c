#include "lib/render/stage.h"

#include "app/methods/methods.h"

ShapeOptions shapes_for(const Settings *settings)
{
    return (ShapeOptions){.lods = settings->lod_error > 0,
                          .clusters =
                              settings->cull & CULL_CLUSTER || settings->method->own_rasteriser};
}

void stage_free(Stage *stage)
{
    if (!stage)
        return;
    renderer_destroy(stage->renderer);
    layout_free(&stage->layout);
    scene_free(&stage->scene);
    free(stage);
}
