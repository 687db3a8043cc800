#pragma once

#include "lib/scene/scene.h"

uint64_t scene_triangle_count(const Scene *scene);

// Exactly bounds the triangles' vertices in world space, in the rest pose. Empty if there are none.
Box scene_bounds(const Scene *scene);

// `left_out` has a flag for each object.
Box scene_bounds_without(const Scene *scene, const bool *left_out);
