#include "lib/layout/geometry.h"

#include "base/parallel.h"
#include "lib/layout/pack_vertex.h"

uint32_t geometry_index_count(const Geometry *geometry, uint32_t count)
{
    return geometry->double_sided ? 2 * count : count;
}

typedef struct {
    const uint32_t *source;
    uint32_t *destination;
    bool reversed;
    uint32_t offset;
} Winding;

static void copy_triangles(void *context, uint32_t first, uint32_t end)
{
    const Winding job = *(const Winding *)context;
    for (uint32_t i = 3 * first; i < 3 * end; i += 3) {
        job.destination[i] = job.source[i] + job.offset;
        job.destination[i + 1] = job.source[i + (job.reversed ? 2 : 1)] + job.offset;
        job.destination[i + 2] = job.source[i + (job.reversed ? 1 : 2)] + job.offset;
    }
}

void geometry_wind(const Geometry *geometry, uint32_t vertex_count, const uint32_t *source,
                   uint32_t count, uint32_t *destination)
{
    if (geometry->double_sided) { // backs first, which is the right order for blending
        parallel_slices(count / 3, copy_triangles,
                        &(Winding){source, destination, !geometry->mirrored, vertex_count});
        destination += count;
    }
    parallel_slices(count / 3, copy_triangles,
                    &(Winding){source, destination, geometry->mirrored, 0});
}

// A mesh's vertices are shared by its geometries: the fronts, then the backs if any needs them.
typedef struct {
    uint32_t sides, base_vertex;
} MeshPlace;

typedef struct {
    Layout *layout;
    MeshPlace *places;
} Packing;

typedef struct {
    const Vertex *source;
    GpuVertex *destination;
    int side;
} VertexRun;

static void pack_vertices(void *context, uint32_t first, uint32_t end)
{
    const VertexRun *run = context;
    for (uint32_t i = first; i < end; i++)
        run->destination[i] = pack_vertex(&run->source[i], run->side);
}

static void write_vertices(void *context, uint32_t mesh)
{
    const Packing *packing = context;
    const Vertex *source = packing->layout->shapes[mesh].chain.vertices;
    const MeshPlace place = packing->places[mesh];
    for (uint32_t side = 0; source && side < place.sides; side++) {
        GpuVertex *first = &packing->layout->vertices[place.base_vertex + side * count_of(source)];
        parallel_slices(count_of(source), pack_vertices,
                        &(VertexRun){source, first, side == 0 ? 1 : -1});
    }
}

static void write_indices(void *context, uint32_t index)
{
    const Layout *layout = context;
    const Geometry *geometry = &layout->geometries[index];
    const LodChain *chain = &layout->shapes[geometry->mesh].chain;
    size_t next = geometry->first_index;
    for (uint32_t level = 0; level < chain->level_count; level++) {
        const uint32_t count = chain->levels[level].index_count;
        if (count > 0)
            geometry_wind(geometry, count_of(chain->vertices), level_indices(chain, level), count,
                          &layout->indices[next]);
        next += geometry_index_count(geometry, count);
    }
}

bool pack_geometry(Layout *layout, Error *error)
{
    MeshPlace *places = allocate(count_of(layout->shapes), sizeof *places);
    uint64_t vertex_count = 0, index_count = 0;
    for (uint32_t i = 0; i < count_of(layout->geometries); i++) {
        const Geometry *geometry = &layout->geometries[i];
        places[geometry->mesh].sides =
            MAX(places[geometry->mesh].sides, geometry->double_sided ? 2 : 1);
    }
    for (uint32_t mesh = 0; mesh < count_of(layout->shapes); mesh++) {
        places[mesh].base_vertex = (uint32_t)vertex_count;
        vertex_count += places[mesh].sides * arrlenu(layout->shapes[mesh].chain.vertices);
    }
    for (uint32_t i = 0; i < count_of(layout->geometries); i++) {
        Geometry *geometry = &layout->geometries[i];
        geometry->base_vertex = places[geometry->mesh].base_vertex;
        geometry->first_index = (uint32_t)index_count;
        const LodChain *chain = &layout->shapes[geometry->mesh].chain;
        for (uint32_t level = 0; level < chain->level_count; level++)
            index_count += geometry_index_count(geometry, chain->levels[level].index_count);
    }

    const bool fits = vertex_count <= INT32_MAX && index_count <= INT32_MAX;
    if (fits) {
        arrsetlen(layout->vertices, vertex_count);
        arrsetlen(layout->indices, index_count);
        parallel_for(count_of(layout->shapes), write_vertices, &(Packing){layout, places});
        parallel_for(count_of(layout->geometries), write_indices, layout);
    }
    free(places);
    return fits || failure(error, "the meshes have more than %d vertices or indices", INT32_MAX);
}
