// Some triangles with vertices of their own, so that work on them costs what they do, however
// large the mesh that they come from.
#pragma once

#include "lib/layout/cluster/triangle.h"
#include "lib/layout/lod/source.h"

// The arrays are stb_ds arrays.
typedef struct {
    Vertex *vertices;
    uint32_t *origins; // per vertex: the chain's vertex that it is, or was made from
    uint32_t *sources; // per vertex: the mesh's vertex whose point, skin and morphs it has
    uint32_t *indices;
} Patch;

static inline void patch_free(Patch *patch)
{
    arrfree(patch->vertices);
    arrfree(patch->origins);
    arrfree(patch->sources);
    arrfree(patch->indices);
}

static inline uint32_t patch_triangle_count(const Patch *patch)
{
    return count_of(patch->indices) / 3;
}

// In unit space.
static inline vec3s patch_place(const LodSource *source, const Patch *patch, uint32_t pose,
                                uint32_t vertex)
{
    return source_place(source, pose, patch->sources[vertex], patch->vertices[vertex].position);
}

// In unit space, and in the rest pose.
static inline Triangle patch_triangle(const LodSource *source, const Patch *patch, size_t triangle)
{
    const uint32_t *indices = &patch->indices[3 * triangle];
    return (Triangle){{patch_place(source, patch, 0, indices[0]),
                       patch_place(source, patch, 0, indices[1]),
                       patch_place(source, patch, 0, indices[2])}};
}

// The corner after this one in its triangle, both as places in an index list.
static inline uint32_t next_corner(uint32_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}
