#include "lib/layout/lod/lod_chain.h"

#include <meshoptimizer.h>
#include <string.h>

#include "base/parallel.h"
#include "lib/layout/cluster/renumber.h"
#include "lib/layout/lod/chain_parts.h"
#include "lib/layout/lod/exposure.h"

enum {
    COARSEST = 4,
    // A mesh this large is worth finer steps at the coarse end, where all its far copies are drawn.
    LARGE_MESH = 4000,
    COARSE_LEVEL = 200,
};

static const float MOVE_ABOVE = 0.01f;

static void number_sources(void *sources, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++)
        ((uint32_t *)sources)[i] = i;
}

LodChain lod_chain_start(const Mesh *mesh)
{
    LodChain chain = {0};
    lod_chain_grow(&chain, count_of(mesh->vertices));
    parallel_copy(chain.vertices, mesh->vertices, bytes_of(mesh->vertices));
    parallel_slices(count_of(mesh->vertices), number_sources, chain.sources);
    lod_chain_add_level(&chain, count_of(mesh->indices), 0);
    parallel_copy(chain.indices, mesh->indices, bytes_of(mesh->indices));
    return chain;
}

Patch lod_chain_gather(const LodChain *chain, const LodSource *source, const uint32_t *indices,
                       uint32_t index_count)
{
    Patch patch = {0};
    arrsetlen(patch.indices, index_count);
    patch.origins = renumber(indices, index_count, patch.indices);
    arrsetlen(patch.vertices, count_of(patch.origins));
    arrsetlen(patch.sources, count_of(patch.origins));
    for (uint32_t i = 0; i < count_of(patch.origins); i++) {
        const uint32_t origin = patch.origins[i];
        patch.vertices[i] = chain->vertices[origin];
        patch.sources[i] = chain->sources[origin];
        if (origin < count_of(source->mesh->vertices))
            patch.vertices[i].position = chain->vertices[source->points[origin]].position;
    }
    return patch;
}

static bool is_new(const LodChain *chain, const Patch *patch, uint32_t vertex)
{
    const Vertex *a = &patch->vertices[vertex], *b = &chain->vertices[patch->origins[vertex]];
    return !glms_vec3_eqv(a->position, b->position) || !glms_vec3_eqv(a->normal, b->normal) ||
           !glms_vec2_eqv(a->uv[0], b->uv[0]) || !glms_vec2_eqv(a->uv[1], b->uv[1]) ||
           memcmp(a->color, b->color, sizeof a->color) != 0 ||
           memcmp(a->tangent, b->tangent, sizeof a->tangent) != 0;
}

uint32_t lod_chain_count_new(const LodChain *chain, const Patch *patch)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < count_of(patch->vertices); i++)
        count += is_new(chain, patch, i);
    return count;
}

uint32_t lod_chain_grow(LodChain *chain, uint32_t count)
{
    const uint32_t first = count_of(chain->vertices);
    arrsetlen(chain->vertices, (size_t)first + count);
    arrsetlen(chain->sources, (size_t)first + count);
    return first;
}

void lod_chain_adopt(const LodChain *chain, const Patch *patch, uint32_t first_vertex,
                     uint32_t *indices)
{
    uint32_t *places = allocate(count_of(patch->vertices), sizeof *places);
    for (uint32_t i = 0; i < count_of(patch->vertices); i++) {
        places[i] = patch->origins[i];
        if (!is_new(chain, patch, i))
            continue;
        places[i] = first_vertex++;
        chain->vertices[places[i]] = patch->vertices[i];
        chain->sources[places[i]] = patch->sources[i];
    }
    for (uint32_t i = 0; i < count_of(patch->indices); i++)
        indices[i] = places[patch->indices[i]];
    free(places);
}

void lod_chain_add_level(LodChain *chain, uint32_t index_count, float error)
{
    chain->levels[chain->level_count++] = (LodLevel){count_of(chain->indices), index_count, error};
    arrsetlen(chain->indices, arrlenu(chain->indices) + index_count);
}

float error_after(float before, float step)
{
    return MAX(hypotf(before, step), 1.001f * before);
}

static void order_for_cache(uint32_t *indices, uint32_t index_count, uint32_t vertex_count)
{
    meshopt_optimizeVertexCacheFifo(indices, indices, index_count, vertex_count, 16);
}

static uint32_t next_goal(const LodSource *source, uint32_t triangles)
{
    const bool large = count_of(source->mesh->indices) / 3 >= LARGE_MESH;
    float step = triangles > LARGE_MESH ? 0.5f : 0.65f;
    if (source->setting->paints) // all of a stand-in's levels are for far copies
        step = 0.75f;
    else if (large && triangles <= COARSE_LEVEL)
        step = 0.85f;
    return MAX((uint32_t)(step * (float)triangles), COARSEST);
}

// One run of the simplifier, stopped now and then for a level. Returns how many there are.
static uint32_t draft_levels(const LodSource *source, const Patch *original, Simplified *levels)
{
    float *exposed = source->setting->paints ? exposed_areas(source, original) : NULL;
    Simplifier *simplifier =
        simplifier_start(source, original, (SimplifyOptions){NULL, MOVE_ABOVE, exposed});
    free(exposed);
    uint32_t count = 0;
    for (uint32_t before = patch_triangle_count(original); count < MAX_MEASURED;) {
        const uint32_t enough = before - before / 10 - 1;
        before = simplifier_reduce(simplifier, next_goal(source, before), enough);
        if (before > enough || before == 0)
            break;
        levels[count] = simplifier_result(simplifier);
        // What is far finer than the least error would never be chosen.
        if (levels[count].deviation > least_error(source) / 8 &&
            patch_triangle_count(&levels[count].patch) > 0)
            count++;
        else
            patch_free(&levels[count].patch);
    }
    simplifier_free(simplifier);
    return count;
}

static void add_level(LodChain *chain, const Patch *patch, float error)
{
    order_for_cache(patch->indices, count_of(patch->indices), count_of(patch->vertices));
    const uint32_t first_vertex = lod_chain_grow(chain, lod_chain_count_new(chain, patch));
    lod_chain_add_level(chain, count_of(patch->indices), error);
    lod_chain_adopt(chain, patch, first_vertex, level_indices(chain, chain->level_count - 1));
}

void lod_chain_extend(LodChain *chain, const LodSource *source)
{
    const LodLevel last = chain->levels[chain->level_count - 1];
    Patch original =
        lod_chain_gather(chain, source, chain->indices + last.first_index, last.index_count);
    Simplified levels[MAX_MEASURED];
    float errors[MAX_MEASURED];
    const uint32_t count = draft_levels(source, &original, levels);
    if (count > 0)
        measure_levels(source, &original, levels, count, true, errors);
    for (uint32_t i = 0; i < count; i++) {
        float coarser = INFINITY; // a level that a smaller one matches would hardly be chosen
        for (uint32_t j = i + 1; j < count; j++)
            coarser = MIN(coarser, error_after(last.error, errors[j]));
        const float error = error_after(last.error, errors[i]);
        if (1.03f * error < coarser && error > 0 &&
            chain->level_count + (isfinite(coarser) ? 1u : 0u) < MAX_LOD_LEVELS)
            add_level(chain, &levels[i].patch, error);
        patch_free(&levels[i].patch);
    }
    patch_free(&original);
}

static bool is_simplified(const Mesh *mesh)
{
    return count_of(mesh->indices) > 3 * MAX_UNSIMPLIFIED;
}

LodChain lod_chain_build(const Mesh *mesh, const LodSetting *setting)
{
    LodChain chain = lod_chain_start(mesh);
    if (!chain.vertices || !is_simplified(mesh))
        return chain;
    order_for_cache(chain.indices, count_of(chain.indices), count_of(mesh->vertices));
    LodSource source;
    if (setting && source_prepare(&source, mesh, setting)) {
        lod_chain_extend(&chain, &source);
        source_release(&source);
    }
    return chain;
}

void lod_chain_free(LodChain *chain)
{
    arrfree(chain->vertices);
    arrfree(chain->sources);
    arrfree(chain->indices);
}

float lod_slack(const Mesh *mesh)
{
    const float radius = mesh_deforms(mesh) && is_simplified(mesh) ? confines_of(mesh).radius : 0;
    return isfinite(radius) ? 1.01f * DEFORMING_SLACK * radius : 0;
}
