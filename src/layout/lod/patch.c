#include "layout/lod/patch.h"

#include <meshoptimizer.h>
#include <stdatomic.h>
#include <string.h>

#include "base/parallel.h"
#include "layout/cluster/renumber.h"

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

// A hash table that all cores fill. Each slot ends with the lowest vertex at its position,
// whichever thread came first.
typedef struct {
    const Vertex *vertices;
    _Atomic uint32_t *slots; // a vertex plus 1, or 0 if free
    uint32_t mask;
    uint32_t *results; // each vertex's slot, and then what is in it
} Welding;

static uint32_t hash_position(vec3s position)
{
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float value = position.raw[axis] + 0.0f; // turns -0 into 0
        uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        hash = (hash ^ (hash >> 29) ^ bits) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return (uint32_t)(hash >> 32);
}

static uint32_t claim_slot(const Welding *job, uint32_t vertex)
{
    const vec3s position = job->vertices[vertex].position;
    uint32_t slot = hash_position(position) & job->mask;
    while (true) {
        uint32_t held = job->slots[slot];
        if (held && !glms_vec3_eqv(job->vertices[held - 1].position, position))
            slot = (slot + 1) & job->mask;
        else if ((held && held <= vertex) ||
                 atomic_compare_exchange_strong(&job->slots[slot], &held, vertex + 1))
            return slot;
    }
}

static void claim_slots(void *context, uint32_t first, uint32_t end)
{
    const Welding *job = context;
    for (uint32_t i = first; i < end; i++)
        job->results[i] = claim_slot(job, i);
}

static void read_slots(void *context, uint32_t first, uint32_t end)
{
    const Welding *job = context;
    for (uint32_t i = first; i < end; i++)
        job->results[i] = job->slots[job->results[i]] - 1;
}

uint32_t *weld_positions(const Vertex *vertices, uint32_t count)
{
    size_t size = 2;
    while (size < (size_t)count + count / 2)
        size *= 2;
    Welding job = {vertices, allocate(size, sizeof *job.slots), (uint32_t)(size - 1),
                   allocate(count, sizeof *job.results)};
    parallel_slices(count, claim_slots, &job);
    parallel_slices(count, read_slots, &job);
    free((void *)job.slots);
    return job.results;
}
