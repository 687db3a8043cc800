#include "lib/layout/lod/weld.h"

#include <stdatomic.h>
#include <string.h>

#include "base/memory.h"
#include "base/parallel.h"
#include "base/random.h"
#include "lib/layout/bounds.h"

enum { HAIRLINE_BITS = 16 }; // a gap of about 2^-16 of the radius is closed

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

static uint32_t find_slot(const Welding *job, uint32_t vertex)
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

static void find_slots(void *context, uint32_t first, uint32_t end)
{
    const Welding *job = context;
    for (uint32_t i = first; i < end; i++)
        job->results[i] = find_slot(job, i);
}

static void read_slots(void *context, uint32_t first, uint32_t end)
{
    const Welding *job = context;
    for (uint32_t i = first; i < end; i++)
        job->results[i] = job->slots[job->results[i]] - 1;
}

// For each vertex, the first one at its position.
static uint32_t *weld_positions(const Vertex *vertices, uint32_t count)
{
    size_t size = 2;
    while (size < (size_t)count + count / 2)
        size *= 2;
    Welding job = {vertices, allocate(size, sizeof *job.slots), (uint32_t)(size - 1),
                   allocate(count, sizeof *job.results)};
    parallel_slices(count, find_slots, &job);
    parallel_slices(count, read_slots, &job);
    free((void *)job.slots);
    return job.results;
}

// Each corner adds a hash of the next point and takes away one of the previous. Around a point
// that triangles enclose, they cancel.
typedef struct {
    const uint32_t *indices;
    const uint32_t *points;
    _Atomic uint32_t *balances;
} BorderSearch;

static void balance_triangles(void *context, uint32_t first, uint32_t end)
{
    const BorderSearch *search = context;
    for (size_t triangle = first; triangle < end; triangle++) {
        uint32_t points[3], hashes[3];
        for (size_t i = 0; i < 3; i++) {
            points[i] = search->points[search->indices[3 * triangle + i]];
            hashes[i] = random_bits(&(Random){points[i]});
        }
        for (size_t i = 0; i < 3; i++)
            search->balances[points[i]] += hashes[(i + 1) % 3] - hashes[(i + 2) % 3];
    }
}

// Rounding to a power of two puts round numbers, where seams tend to be, in the middle of a cell.
static Vertex round_position(vec3s position, float radius)
{
    int exponent;
    frexpf(radius, &exponent);
    const float cell = fmaxf(ldexpf(1, exponent - HAIRLINE_BITS), FLT_MIN);
    return (Vertex){.position = v3(rintf(position.x / cell), rintf(position.y / cell),
                                   rintf(position.z / cell))};
}

// An stb_ds array of the vertices whose points are on an open border.
static uint32_t *find_border(const uint32_t *points, uint32_t count, const uint32_t *indices,
                             uint32_t index_count)
{
    BorderSearch search = {indices, points, allocate(count, sizeof *search.balances)};
    parallel_slices(index_count / 3, balance_triangles, &search);
    uint32_t *border = NULL;
    for (uint32_t i = 0; i < count; i++)
        if (search.balances[points[i]])
            arrput(border, i);
    free((void *)search.balances);
    return border;
}

uint32_t *weld_hairlines(const Vertex *vertices, uint32_t count, const uint32_t *indices,
                         uint32_t index_count, float radius)
{
    uint32_t *points = weld_positions(vertices, count);
    uint32_t *border = find_border(points, count, indices, index_count);
    Vertex *rounded = allocate(count_of(border), sizeof *rounded);
    for (uint32_t i = 0; i < count_of(border); i++)
        rounded[i] = round_position(vertices[border[i]].position, radius);
    uint32_t *partners = weld_positions(rounded, count_of(border));
    for (uint32_t i = 0; i < count_of(border); i++)
        points[border[i]] = border[partners[i]];
    free(partners);
    free(rounded);
    arrfree(border);
    return points;
}

uint32_t *border_vertices(const Mesh *mesh)
{
    const uint32_t count = count_of(mesh->vertices);
    uint32_t *points = weld_hairlines(mesh->vertices, count, mesh->indices, count_of(mesh->indices),
                                      confines_of(mesh).radius);
    uint32_t *border = find_border(points, count, mesh->indices, count_of(mesh->indices));
    free(points);
    return border;
}
