// Brings what files say about a vertex into the scene's conventions.
#pragma once

#include "lib/scene/mesh.h"

// Of unit length, or zero, which shades flat, if it has no direction.
vec3s vertex_normal(vec3s normal);

// Keeps the four heaviest joints of those offered.
void influence_add(Influence *influence, uint16_t joint, float weight);

// Makes the weights sum to 1. A vertex with none follows joint 0.
void influence_finish(Influence *influence);

static inline bool v3_is_finite(vec3s v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline float finite_or_zero(float value)
{
    return isfinite(value) ? value : 0;
}
