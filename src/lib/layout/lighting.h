#pragma once

#include "lib/layout/records.h"
#include "lib/scene/scene.h"

// `draw_distance` is the one in use, or 0 for the scene's own.
GpuLighting pack_lighting(const Scene *scene, float draw_distance);
