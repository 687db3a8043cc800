#include "layout/geometry.h"

#include <string.h>

#include "base/parallel.h"

static uint32_t pack_normal(vec3s normal, int side)
{
    uint32_t bits = (uint32_t)side << 30;
    for (int i = 0; i < 3; i++)
        bits |= ((uint32_t)lrintf(glm_clamp(normal.raw[i], -1, 1) * 511) & 1023) << (10 * i);
    return bits;
}

static GpuVertex pack_vertex(const Vertex *vertex, int side)
{
    GpuVertex packed = {.normal = pack_normal(vertex->normal, side)};
    memcpy(packed.position, &vertex->position, sizeof packed.position);
    memcpy(packed.uv, vertex->uv, sizeof packed.uv);
    memcpy(&packed.color, vertex->color, sizeof packed.color);
    return packed;
}

uint32_t geometry_index_count(const Geometry *geometry, uint32_t count)
{
    return geometry->double_sided ? 2 * count : count;
}

static void copy_triangles(const uint32_t *source, uint32_t count, bool reversed, uint32_t offset,
                           uint32_t *destination)
{
    for (uint32_t i = 0; i < count; i += 3) {
        destination[i] = source[i] + offset;
        destination[i + 1] = source[i + (reversed ? 2 : 1)] + offset;
        destination[i + 2] = source[i + (reversed ? 1 : 2)] + offset;
    }
}

void geometry_wind(const Geometry *geometry, uint32_t vertex_count, const uint32_t *source,
                   uint32_t count, uint32_t *destination)
{
    if (geometry->double_sided) { // backs first, which is the right order for blending
        copy_triangles(source, count, !geometry->mirrored, vertex_count, destination);
        destination += count;
    }
    copy_triangles(source, count, geometry->mirrored, 0, destination);
}

// A mesh's vertices are shared by its geometries: the fronts, then the backs if any needs them.
typedef struct {
    uint32_t sides, base_vertex;
} MeshPlace;

typedef struct {
    Layout *layout;
    MeshPlace *places;
} Packing;

static void write_vertices(void *context, uint32_t mesh)
{
    const Packing *packing = context;
    const Vertex *source = packing->layout->shapes[mesh].chain.vertices;
    size_t next = packing->places[mesh].base_vertex;
    for (uint32_t side = 0; side < packing->places[mesh].sides; side++)
        for (uint32_t i = 0; i < count_of(source); i++)
            packing->layout->vertices[next++] = pack_vertex(&source[i], side == 0 ? 1 : -1);
}

static void write_indices(void *context, uint32_t index)
{
    const Layout *layout = context;
    const Geometry *geometry = &layout->geometries[index];
    const LodChain *chain = &layout->shapes[geometry->mesh].chain;
    size_t next = geometry->first_index;
    for (uint32_t level = 0; level < count_of(chain->levels); level++) {
        const uint32_t *source = chain->levels[level].indices;
        if (count_of(source) > 0)
            geometry_wind(geometry, count_of(chain->vertices), source, count_of(source),
                          &layout->indices[next]);
        next += geometry_index_count(geometry, count_of(source));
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
        const LodLevel *levels = layout->shapes[geometry->mesh].chain.levels;
        for (uint32_t level = 0; level < count_of(levels); level++)
            index_count += geometry_index_count(geometry, count_of(levels[level].indices));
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
