#include "app/scene/read/gltf/primitive.h"

#include <stdatomic.h>

#include "app/scene/read/gltf/draco.h"
#include "app/scene/read/reading.h"
#include "app/scene/read/vertex.h"
#include "base/parallel.h"

void primitive_free(Primitive *primitive)
{
    arrfree(primitive->attributes);
    arrfree(primitive->draco_ids);
    arrfree(primitive->targets);
}

uint32_t primitive_influence_count(const Primitive *primitive)
{
    return (count_of(primitive->attributes) - ATTRIBUTE_SKIN) / 2 * 4;
}

uint32_t primitive_triangle_count(const Primitive *primitive)
{
    const uint32_t corners = primitive->indices.data
                                 ? primitive->indices.count
                                 : primitive->attributes[ATTRIBUTE_POSITION].count;
    return primitive->topology == TRIANGLE_LIST ? corners / 3 : MAX(corners, 2) - 2;
}

static uint32_t corner_of(Topology topology, uint32_t triangle, uint32_t corner)
{
    if (topology == TRIANGLE_LIST)
        return 3 * triangle + corner;
    if (topology == TRIANGLE_FAN)
        return corner == 2 ? 0 : triangle + 1 + corner;
    return triangle + (triangle % 2 == 1 && corner > 0 ? 3 - corner : corner);
}

typedef struct {
    const Primitive *primitive;
    uint32_t *indices;
    atomic_bool any_out_of_range;
} IndexReading;

static void read_some_triangles(void *context, uint32_t first, uint32_t end)
{
    IndexReading *job = context;
    const Primitive *primitive = job->primitive;
    for (uint32_t i = 3 * first; i < 3 * end; i++) {
        const uint32_t corner = corner_of(primitive->topology, i / 3, i % 3);
        job->indices[i] =
            primitive->indices.data ? accessor_integer(&primitive->indices, corner, 0) : corner;
        if (job->indices[i] >= primitive->attributes[ATTRIBUTE_POSITION].count)
            job->any_out_of_range = true;
    }
}

static bool read_triangles(const Primitive *primitive, Mesh *mesh, Error *error)
{
    const uint32_t vertex_count = primitive->attributes[ATTRIBUTE_POSITION].count;
    arrsetlen(mesh->indices, (size_t)primitive_triangle_count(primitive) * 3);
    IndexReading job = {primitive, mesh->indices, false};
    parallel_slices(primitive_triangle_count(primitive), read_some_triangles, &job);
    for (uint32_t i = 0; job.any_out_of_range && i < count_of(mesh->indices); i++)
        if (mesh->indices[i] >= vertex_count)
            return failure(error, "index %u is out of range: there are %u vertices",
                           mesh->indices[i], vertex_count);
    return true;
}

// Renumbers the vertices in order of first use, and returns where each came from. Many primitives
// may each use a little of one huge accessor, so the cost must follow the indices: the table is a
// hash table, which has no collisions when it has room for every vertex.
static uint32_t *gather_used(uint32_t *indices, uint32_t vertex_count)
{
    uint32_t bits = 1;
    while (1u << bits < MIN(vertex_count, 2 * count_of(indices)))
        bits++;
    const uint32_t mask = (1u << bits) - 1;
    uint32_t *table = indices_unset(mask + 1), *sources = NULL;
    for (uint32_t i = 0; i < count_of(indices); i++) {
        const uint32_t source = indices[i], step = (source >> bits) * 0x9e3779b1u;
        uint32_t slot = (source + (step >> 7)) & mask;
        while (table[slot] < count_of(sources) && sources[table[slot]] != source)
            slot = (slot + (step >> 3 | 1)) & mask;
        if (table[slot] == NONE) {
            table[slot] = count_of(sources);
            arrput(sources, source);
        }
        indices[i] = table[slot];
    }
    free(table);
    return sources;
}

typedef struct {
    const Primitive *primitive;
    const uint32_t *sources;
    Mesh *mesh;
    atomic_uint not_finite; // an accessor with such a position, or NONE
} Gathering;

static vec3s read_vector(const Accessor *accessor, uint32_t element)
{
    float values[4] = {0};
    accessor_floats(accessor, element, values);
    return v3(values[0], values[1], values[2]);
}

static vec3s read_position(Gathering *gathering, const Accessor *accessor, uint32_t element)
{
    const vec3s position = read_vector(accessor, element);
    if (!v3_is_finite(position))
        gathering->not_finite = accessor->index;
    return position;
}

static Vertex read_vertex(Gathering *gathering, uint32_t source)
{
    const Accessor *attributes = gathering->primitive->attributes;
    Vertex vertex = {.position = read_position(gathering, &attributes[ATTRIBUTE_POSITION], source),
                     .normal = vertex_normal(read_vector(&attributes[ATTRIBUTE_NORMAL], source))};
    for (int set = 0; set < 2; set++) {
        const vec3s uv = read_vector(&attributes[ATTRIBUTE_UV + set], source);
        vertex.uv[set] = (vec2s){{finite_or_zero(uv.x), finite_or_zero(uv.y)}};
    }
    if (attributes[ATTRIBUTE_TANGENT].data) {
        float tangent[4] = {0};
        accessor_floats(&attributes[ATTRIBUTE_TANGENT], source, tangent);
        vertex_set_tangent(&vertex, tangent);
    }
    float color[4] = {1, 1, 1, 1};
    accessor_floats(&attributes[ATTRIBUTE_COLOR], source, color);
    for (int i = 0; i < 4; i++)
        vertex.color[i] = color_channel(color[i]);
    return vertex;
}

static void read_influences(const Primitive *primitive, uint32_t source, Influence *influences)
{
    const uint32_t count = primitive_influence_count(primitive);
    const Accessor *set = &primitive->attributes[ATTRIBUTE_SKIN];
    for (uint32_t first = 0; first < count; first += 4, set += 2) {
        float joints[4] = {0}, weights[4] = {0};
        accessor_floats(&set[0], source, joints);
        accessor_floats(&set[1], source, weights);
        for (uint32_t i = 0; i < 4; i++)
            influences[first + i] = (Influence){
                joints[i] >= 0 && joints[i] < UINT16_MAX ? (uint32_t)joints[i] : UINT16_MAX,
                weights[i]};
    }
    influences_finish(influences, count);
}

// Zero if the attribute that it would change is absent.
static vec3s read_delta(const Accessor *delta, const Accessor *attribute, uint32_t source)
{
    const vec3s vector = read_vector(delta, source);
    return attribute->data && v3_is_finite(vector) ? vector : v3(0, 0, 0);
}

static void gather_slice(void *context, uint32_t first, uint32_t end)
{
    Gathering *gathering = context;
    const Primitive *primitive = gathering->primitive;
    const Mesh *mesh = gathering->mesh;
    for (uint32_t i = first; i < end; i++) {
        const uint32_t source = gathering->sources[i];
        mesh->vertices[i] = read_vertex(gathering, source);
        if (mesh->skin)
            read_influences(primitive, source, mesh_influences(mesh, i));
        for (uint32_t index = 0; index < mesh->target_count; index++) {
            const Target *target = &primitive->targets[index];
            mesh_deltas(mesh, i)[index] = (MorphDelta){
                read_position(gathering, &target->position, source),
                read_delta(&target->normal, &primitive->attributes[ATTRIBUTE_NORMAL], source),
                read_delta(&target->tangent, &primitive->attributes[ATTRIBUTE_TANGENT], source)};
        }
    }
}

static bool check_count(const Accessor *accessor, uint32_t vertex_count, Error *error)
{
    return !accessor->data || accessor->count >= vertex_count ||
           failure(error, "accessor %u has %u elements for %u vertices", accessor->index,
                   accessor->count, vertex_count);
}

static bool decode_plain(const Primitive *primitive, Mesh *mesh, Error *error)
{
    const uint32_t vertex_count = primitive->attributes[ATTRIBUTE_POSITION].count;
    mesh->target_count = count_of(primitive->targets);
    for (uint32_t i = 0; i < count_of(primitive->attributes); i++)
        if (!check_count(&primitive->attributes[i], vertex_count, error))
            return false;
    for (uint32_t i = 0; i < mesh->target_count; i++)
        if (!check_count(&primitive->targets[i].position, vertex_count, error) ||
            !check_count(&primitive->targets[i].normal, vertex_count, error) ||
            !check_count(&primitive->targets[i].tangent, vertex_count, error))
            return false;
    if (!read_triangles(primitive, mesh, error))
        return false;

    uint32_t *sources = gather_used(mesh->indices, vertex_count);
    const size_t used = count_of(sources);
    arrsetlen(mesh->vertices, used);
    mesh->influence_count = primitive_influence_count(primitive);
    if (mesh->influence_count > 0)
        arrsetlen(mesh->skin, used * mesh->influence_count);
    if (mesh->target_count > 0)
        arrsetlen(mesh->deltas, used * mesh->target_count);
    Gathering gathering = {primitive, sources, mesh, NONE};
    parallel_slices(count_of(sources), gather_slice, &gathering);
    arrfree(sources);
    return gathering.not_finite == NONE ||
           failure(error, "accessor %u holds a position that is not finite",
                   (uint32_t)gathering.not_finite);
}

// Points the primitive's accessors at what the stream holds.
static bool use_draco(Primitive *primitive, DracoMesh *draco, Error *error)
{
    primitive->topology = TRIANGLE_LIST;
    primitive->indices = draco_indices(draco);
    if (primitive->indices.count == 0)
        return failure(error, "its Draco data holds no triangles");
    for (uint32_t i = 0; i < count_of(primitive->attributes); i++)
        if (primitive->attributes[i].data && primitive->draco_ids[i] != NONE &&
            !draco_attribute(draco, primitive->draco_ids[i], &primitive->attributes[i]))
            return failure(error, "its Draco data lacks attribute %u, or holds another type",
                           primitive->draco_ids[i]);
    return true;
}

bool primitive_decode(Primitive *primitive, Mesh *mesh, Error *error)
{
    if (!primitive->draco.data)
        return decode_plain(primitive, mesh, error);
    // Only the declared counts were held against the limits, but exporters stray from them.
    const uint64_t declared =
        MAX(primitive_triangle_count(primitive), primitive->attributes[ATTRIBUTE_POSITION].count);
    DracoMesh *draco = draco_decode(primitive->draco.data, primitive->draco.size, 4 * declared);
    if (!draco)
        return failure(error,
                       "its Draco data is damaged, or far larger than its accessors declare");
    const bool ok = use_draco(primitive, draco, error) && decode_plain(primitive, mesh, error);
    draco_free(draco);
    return ok;
}
