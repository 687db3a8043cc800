#pragma once

#include "lib/world/gpu_scene.h"

// Writes the poses of that moment, and moves every animated object to them.
void animate(Gpu *gpu, const GpuScene *scene, Moment moment);
