// Some triangles with vertices of their own, so that work on them costs what they do, however
// large the mesh that they come from.
#pragma once

#include "base/memory.h"
#include "lib/layout/cluster/triangle.h"

// The arrays are stb_ds arrays.
typedef struct {
    Vertex *vertices;
    uint32_t *origins; // per vertex: the outside vertex that it is, or was made from
    uint32_t *indices;
} Patch;

Patch patch_gather(const Vertex *vertices, const uint32_t *indices, uint32_t index_count);
void patch_free(Patch *patch);

// Orders the triangles for the vertex cache.
void order_for_cache(uint32_t *indices, uint32_t index_count, uint32_t vertex_count);

bool same_vertex(const Vertex *a, const Vertex *b);

static inline uint32_t patch_triangle_count(const Patch *patch)
{
    return count_of(patch->indices) / 3;
}

static inline const uint32_t *patch_corners(const Patch *patch, uint32_t triangle)
{
    return patch->indices + (size_t)3 * triangle;
}

static inline Triangle patch_triangle(const Patch *patch, uint32_t triangle)
{
    return triangle_of(patch->vertices, patch_corners(patch, triangle));
}

// The corner after this one in its triangle, both as places in an index list.
static inline uint32_t next_corner(uint32_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}
