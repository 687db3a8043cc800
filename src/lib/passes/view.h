#pragma once

#include "lib/gpu/pass.h"
#include "lib/settings.h"
#include "lib/world/gpu_scene.h"

// One look at the scene: the camera's, or that of some shadow cascades.
typedef struct {
    GpuView gpu;
    Buffer *uniforms; // holds `gpu`
    uint32_t cull;    // of Cull
    Compaction compaction;
    Show show;
    uint32_t cascades; // how many it stands for, if it is for the shadows' compute rasteriser
} View;

// For the passes that cull below the object.
static inline uint32_t view_options(const View *view)
{
    return (view->cull & CULL_OCCLUSION ? WITH_OCCLUSION : 0) |
           (view->show == SHOW_DEPTH_ONLY ? WITH_CASTERS : 0) |
           (view->cascades > 1 ? WITH_CASCADES : 0);
}

static inline void upload_view(Gpu *gpu, const View *view)
{
    uniforms_write(gpu, view->uniforms, &view->gpu, sizeof view->gpu);
}
