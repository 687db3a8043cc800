#pragma once

#include "scene/scene.h"

uint64_t scene_triangle_count(const Scene *scene);

// Exactly bounds the triangles' vertices in world space, in the rest pose. Empty if there are none.
Box scene_bounds(const Scene *scene);
