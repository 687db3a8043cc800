// Draws the command buffer through task and mesh shaders, NVIDIA's or the cross-vendor ones.
#pragma once

#include "lib/passes/lists.h"
#include "lib/passes/shading.h"

// `task_commands` is scratch space.
void draw_mesh_tasks(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                     Commands commands, Buffer *task_commands, RasterState raster);
