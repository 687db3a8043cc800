// Finds the vertices that share a position. The caller frees the results.
#pragma once

#include "lib/scene/mesh.h"

// For each vertex, the first one at its position.
uint32_t *weld_positions(const Vertex *vertices, uint32_t count);

// The same, but also across the gaps of a rounding error that modelling tools leave at seams. Only
// vertices on open borders are joined that way, so a closed mesh is not affected.
uint32_t *weld_hairlines(const Vertex *vertices, uint32_t count, const uint32_t *indices,
                         uint32_t index_count, float radius);
