#include "lib/layout/lod/patch.h"

#include <meshoptimizer.h>
#include <string.h>

#include "lib/layout/cluster/renumber.h"

Patch patch_gather(const Vertex *vertices, const uint32_t *indices, uint32_t index_count)
{
    Patch patch = {0};
    arrsetlen(patch.indices, index_count);
    patch.origins = renumber(indices, index_count, patch.indices);
    arrsetcap(patch.vertices, count_of(patch.origins));
    for (uint32_t i = 0; i < count_of(patch.origins); i++)
        arrput(patch.vertices, vertices[patch.origins[i]]);
    return patch;
}

void patch_free(Patch *patch)
{
    arrfree(patch->vertices);
    arrfree(patch->origins);
    arrfree(patch->indices);
}

bool same_vertex(const Vertex *a, const Vertex *b)
{
    return glms_vec3_eqv(a->position, b->position) && glms_vec3_eqv(a->normal, b->normal) &&
           glms_vec2_eqv(a->uv[0], b->uv[0]) && glms_vec2_eqv(a->uv[1], b->uv[1]) &&
           memcmp(a->color, b->color, sizeof a->color) == 0;
}

void order_for_cache(uint32_t *indices, uint32_t index_count, uint32_t vertex_count)
{
    meshopt_optimizeVertexCacheFifo(indices, indices, index_count, vertex_count, 16);
}
