// Finds the vertices that share a position.
#pragma once

#include "lib/scene/mesh.h"

// For each vertex, the first one at its position. On open borders that reaches across the gaps of a
// rounding error that modelling tools leave at seams. The caller frees the result.
uint32_t *weld_hairlines(const Vertex *vertices, uint32_t count, const uint32_t *indices,
                         uint32_t index_count, float radius);

// The vertices that are on an open border even then, as an stb_ds array.
uint32_t *border_vertices(const Mesh *mesh);
