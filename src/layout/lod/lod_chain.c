#include "layout/lod/lod_chain.h"

#include <meshoptimizer.h>
#include <string.h>

#include "base/memory.h"

LodChain lod_chain_build(const Mesh *mesh, bool simplify)
{
    LodChain chain = {0};
    const uint32_t vertex_count = count_of(mesh->vertices);
    for (uint32_t i = 0; i < vertex_count; i++) {
        arrput(chain.vertices, mesh->vertices[i]);
        arrput(chain.sources, i);
    }
    LodLevel level = {0};
    for (uint32_t i = 0; i < count_of(mesh->indices); i++)
        arrput(level.indices, mesh->indices[i]);
    arrput(chain.levels, level);

    while (simplify && count_of(level.indices) > 72 && count_of(chain.levels) < MAX_LOD_LEVELS) {
        const float *positions = mesh->vertices->position.raw;
        const uint32_t before = count_of(level.indices);
        const float scale = meshopt_simplifyScale(positions, vertex_count, sizeof(Vertex));
        uint32_t *indices = NULL;
        float error = 0;
        arrsetlen(indices, before);
        const size_t after =
            meshopt_simplify(indices, level.indices, before, positions, vertex_count,
                             sizeof(Vertex), before / 2, 1, 0, &error);
        if (after == 0 || after > before - before / 8) {
            arrfree(indices);
            break;
        }
        arrsetlen(indices, after);
        level = (LodLevel){indices, level.error + (error + 1e-6f) * scale};
        arrput(chain.levels, level);
    }
    return chain;
}

void lod_chain_free(LodChain *chain)
{
    for (uint32_t i = 0; i < count_of(chain->levels); i++)
        arrfree(chain->levels[i].indices);
    arrfree(chain->levels);
    arrfree(chain->vertices);
    arrfree(chain->sources);
}
