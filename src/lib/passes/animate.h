#pragma once

#include "lib/world/gpu_scene.h"

// Moves every animated object to that time, or else back to its rest pose.
void animate(Gpu *gpu, const GpuScene *scene, bool at_rest, double seconds);
