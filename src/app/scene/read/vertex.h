// Brings what files say about a vertex into the scene's conventions.
#pragma once

#include "lib/scene/mesh.h"

// Of unit length, or zero, which shades flat, if it has no direction.
vec3s vertex_normal(vec3s normal);

// From glTF's tangent, whose w says which way the bitangent points. A vertex with no normal
// takes none.
void vertex_set_tangent(Vertex *vertex, const float tangent[4]);

// Sorts a vertex's influences and makes their weights sum to 1. A vertex with none follows joint 0.
void influences_finish(Influence *influences, uint32_t count);

static inline bool v3_is_finite(vec3s v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline float finite_or_zero(float value)
{
    return isfinite(value) ? value : 0;
}
