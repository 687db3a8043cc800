#include "lib/layout/geometry.h"

#include "base/parallel.h"
#include "lib/layout/pack_vertex.h"

#define UNUSED UINT32_MAX

typedef struct {
    const uint32_t *source;
    uint32_t *destination;
    bool reversed;
} Winding;

static void copy_triangles(void *context, uint32_t first, uint32_t end)
{
    const Winding job = *(const Winding *)context;
    for (uint32_t i = 3 * first; i < 3 * end; i += 3) {
        job.destination[i] = job.source[i];
        job.destination[i + 1] = job.source[i + (job.reversed ? 2 : 1)];
        job.destination[i + 2] = job.source[i + (job.reversed ? 1 : 2)];
    }
}

void geometry_wind(const Geometry *geometry, const uint32_t *source, uint32_t count,
                   uint32_t *destination)
{
    parallel_slices(count / 3, copy_triangles, &(Winding){source, destination, geometry->mirrored});
}

typedef struct {
    Layout *layout;
    uint32_t *base_vertices; // per mesh: its geometries share its vertices
} Packing;

typedef struct {
    const Vertex *source;
    GpuVertex *destination;
} VertexRun;

static void pack_some_vertices(void *context, uint32_t first, uint32_t end)
{
    const VertexRun *run = context;
    for (uint32_t i = first; i < end; i++)
        run->destination[i] = pack_vertex(&run->source[i]);
}

static void write_vertices(void *context, uint32_t mesh)
{
    const Packing *packing = context;
    const Vertex *source = packing->layout->shapes[mesh].chain.vertices;
    if (source && packing->base_vertices[mesh] != UNUSED)
        pack_vertices(source, count_of(source),
                      &packing->layout->vertices[packing->base_vertices[mesh]]);
}

static void write_indices(void *context, uint32_t index)
{
    const Layout *layout = context;
    const Geometry *geometry = &layout->geometries[index];
    const LodChain *chain = &layout->shapes[geometry->mesh].chain;
    size_t next = geometry->first_index;
    for (uint32_t level = layout->shapes[geometry->mesh].first_whole_level;
         level < chain->level_count; level++) {
        const uint32_t count = chain->levels[level].index_count;
        if (count > 0)
            geometry_wind(geometry, level_indices(chain, level), count, &layout->indices[next]);
        next += count;
    }
}

uint64_t whole_index_count(const Shape *shape)
{
    uint64_t count = 0;
    for (uint32_t level = shape->first_whole_level; level < shape->chain.level_count; level++)
        count += shape->chain.levels[level].index_count;
    return count;
}

void pack_vertices(const Vertex *source, uint32_t count, GpuVertex *destination)
{
    parallel_slices(count, pack_some_vertices, &(VertexRun){source, destination});
}

bool pack_geometry(Layout *layout, Error *error)
{
    uint32_t *base_vertices = allocate(count_of(layout->shapes), sizeof *base_vertices);
    for (uint32_t mesh = 0; mesh < count_of(layout->shapes); mesh++)
        base_vertices[mesh] = UNUSED;
    uint64_t vertex_count = 0, index_count = 0;
    for (uint32_t i = 0; layout->shapes && i < count_of(layout->geometries); i++) {
        Geometry *geometry = &layout->geometries[i];
        const LodChain *chain = &layout->shapes[geometry->mesh].chain;
        if (base_vertices[geometry->mesh] == UNUSED) {
            base_vertices[geometry->mesh] = (uint32_t)vertex_count;
            vertex_count += arrlenu(chain->vertices);
        }
        geometry->base_vertex = base_vertices[geometry->mesh];
        geometry->first_index = (uint32_t)index_count;
        index_count += whole_index_count(&layout->shapes[geometry->mesh]);
    }

    const bool fits = vertex_count <= INT32_MAX && index_count <= INT32_MAX;
    if (fits) {
        arrsetlen(layout->vertices, vertex_count);
        arrsetlen(layout->indices, index_count);
        parallel_for(count_of(layout->shapes), write_vertices, &(Packing){layout, base_vertices});
        parallel_for(count_of(layout->geometries), write_indices, layout);
    }
    free(base_vertices);
    return fits || failure(error, "the meshes have more than %d vertices or indices", INT32_MAX);
}
