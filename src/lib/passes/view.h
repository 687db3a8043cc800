#pragma once

#include "lib/gpu/pass.h"
#include "lib/settings.h"
#include "lib/world/gpu_scene.h"

// One look at the scene: the camera's, or a shadow cascade's.
typedef struct {
    GpuView gpu;
    Buffer *uniforms; // holds `gpu`
    uint32_t cull;    // of Cull
    Compaction compaction;
    Show show;
} View;

static inline void upload_view(Gpu *gpu, const View *view)
{
    uniforms_write(gpu, view->uniforms, &view->gpu, sizeof view->gpu);
}
