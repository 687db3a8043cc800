#pragma once

#include "lib/world/gpu_scene.h"

// Uploads what moves and deforms objects, unless it is there.
void gpu_scene_add_animation(GpuScene *scene, Gpu *gpu, const Layout *layout);
