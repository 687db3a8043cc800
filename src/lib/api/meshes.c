#include <string.h>

#include "base/parallel.h"
#include "lib/api/checks.h"

_Static_assert(sizeof(OdMorphDelta) == sizeof(MorphDelta), "one is copied as the other");

static void read_floats(void *to, const float *from, size_t floats, size_t stride, uint32_t vertex)
{
    if (from)
        memcpy(to, (const char *)from + vertex * (stride ? stride : floats * sizeof(float)),
               floats * sizeof(float));
}

// One that has that length already keeps its bits.
static vec3s unit_length(vec3s vector)
{
    return fabsf(glms_vec3_norm2(vector) - 1) > 1e-4f ? glms_vec3_normalize(vector) : vector;
}

// False if it is not finite.
static bool read_vertex(const OdMeshDesc *desc, uint32_t i, Vertex *vertex)
{
    *vertex = (Vertex){.color = COLOR_WHITE};
    read_floats(&vertex->position, desc->positions, 3, desc->stride, i);
    read_floats(&vertex->normal, desc->normals, 3, desc->stride, i);
    read_floats(&vertex->uv[0], desc->uvs[0], 2, desc->stride, i);
    read_floats(&vertex->uv[1], desc->uvs[1], 2, desc->stride, i);
    float color[4] = {0}, tangent[4] = {0};
    read_floats(color, desc->colors, 4, 0, i);
    read_floats(tangent, desc->tangents, 4, 0, i);

    const vec3s along = v3(tangent[0], tangent[1], tangent[2]);
    float zero = 0 * glms_vec3_norm2(vertex->normal) + 0 * glms_vec3_norm2(along); // or else NaN
    for (int k = 0; k < 4; k++)
        zero += 0 * vertex->position.raw[k % 3] + 0 * vertex->uv[k / 2].raw[k % 2] + 0 * color[k] +
                0 * tangent[k];
    if (zero != 0)
        return false;

    vertex->normal = unit_length(vertex->normal);
    for (int channel = 0; desc->colors && channel < 4; channel++)
        vertex->color[channel] = color_channel(color[channel]);
    if (desc->tangents) {
        const vec4s unit = glms_vec4(unit_length(along), tangent[3]);
        for (int axis = 0; axis < 4; axis++)
            vertex->tangent[axis] = (int16_t)lrintf(glm_clamp(unit.raw[axis], -1, 1) * TANGENT_ONE);
    }
    return true;
}

typedef struct {
    const OdMeshDesc *desc;
    Vertex *vertices;
    atomic_uint bad_vertex; // from 1
} VertexReading;

static void read_some_vertices(void *context, uint32_t first, uint32_t end)
{
    VertexReading *reading = context;
    const OdMeshDesc desc = *reading->desc;
    for (uint32_t i = first; i < end; i++)
        if (!read_vertex(&desc, i, &reading->vertices[i]))
            reading->bad_vertex = i + 1;
}

static void read_vertices(OdWorld *world, const OdMeshDesc *desc, Mesh *mesh)
{
    arrsetlen(mesh->vertices, desc->vertex_count);
    VertexReading reading = {desc, mesh->vertices, 0};
    parallel_slices(desc->vertex_count, read_some_vertices, &reading);
    REQUIRE(world, reading.bad_vertex == 0, NOT_FINITE, "vertex %u is not finite",
            reading.bad_vertex - 1);
}

static void read_indices(OdWorld *world, const OdMeshDesc *desc, Mesh *mesh)
{
    arrsetlen(mesh->indices, desc->index_count);
    for (uint32_t i = 0; i < desc->index_count; i++) {
        REQUIRE(world, desc->indices[i] < desc->vertex_count, BAD_INDEX,
                "index %u is %u, and there are %u vertices", i, desc->indices[i],
                desc->vertex_count);
        mesh->indices[i] = desc->indices[i];
    }
}

// Heaviest first, and summing to 1. A vertex with no weight follows joint 0.
static void read_influences(OdWorld *world, const OdMeshDesc *desc, uint32_t vertex, Influence *to)
{
    float sum = 0;
    for (uint32_t i = 0; i < desc->influence_count; i++) {
        const OdInfluence given = desc->influences[(size_t)vertex * desc->influence_count + i];
        REQUIRE(world, isfinite(given.weight), NOT_FINITE, "a weight of vertex %u is not finite",
                vertex);
        REQUIRE(world, given.weight <= 0 || given.joint < desc->joint_count, BAD_INDEX,
                "vertex %u names joint %u of %u", vertex, given.joint, desc->joint_count);
        const Influence influence =
            given.weight > 0 ? (Influence){given.joint, given.weight} : (Influence){0};
        uint32_t at = i;
        for (; at > 0 && to[at - 1].weight < influence.weight; at--)
            to[at] = to[at - 1];
        to[at] = influence;
        sum += influence.weight;
    }
    for (uint32_t i = 0; fabsf(sum - 1) > 1e-5f && i < desc->influence_count; i++)
        to[i].weight = sum > 0 ? to[i].weight / sum : (float)(i == 0);
}

static uint32_t joint_count_of(const OdMeshDesc *desc)
{
    return desc->influences ? desc->joint_count : 0;
}

static const Mesh *read_mesh(OdWorld *world, const OdMeshDesc *desc)
{
    REQUIRE_POINTER(world, desc);
    REQUIRE(world,
            (desc->positions || desc->vertex_count == 0) &&
                (desc->indices || desc->index_count == 0),
            INVALID_ARGUMENT, "a mesh needs positions and indices");
    REQUIRE(world, desc->index_count % 3 == 0, INVALID_ARGUMENT,
            "%u indices make no whole number of triangles", desc->index_count);
    REQUIRE(world, !desc->influences || (desc->influence_count > 0 && desc->joint_count > 0),
            INVALID_ARGUMENT, "a skin needs an influence_count and a joint_count");
    Mesh *mesh = &world->reading;
    mesh_free(mesh);
    *mesh = (Mesh){0};
    read_indices(world, desc, mesh);
    read_vertices(world, desc, mesh);
    if (desc->influences && desc->vertex_count > 0) {
        mesh->influence_count = desc->influence_count;
        arrsetlen(mesh->skin, (size_t)desc->vertex_count * desc->influence_count);
        for (uint32_t i = 0; i < desc->vertex_count; i++)
            read_influences(world, desc, i, mesh_influences(mesh, i));
    }
    const size_t deltas = desc->deltas ? (size_t)desc->vertex_count * desc->target_count : 0;
    if (deltas > 0) {
        check_finite(world, desc->deltas, deltas * sizeof(MorphDelta), "the morph targets");
        mesh->target_count = desc->target_count;
        memcpy(arraddnptr(mesh->deltas, deltas), desc->deltas, deltas * sizeof(MorphDelta));
    }
    return mesh;
}

static void keep_mesh(OdWorld *world, uint32_t index)
{
    world->scene->meshes[index] = world->reading;
    world->reading = (Mesh){0};
    if (world->renderer)
        world->renderer->scene.features |= mesh_features(&world->scene->meshes[index]);
}

static OdMesh add_mesh(OdWorld *world, uint32_t joint_count)
{
    Editor *editor = editor_for_additions(world);
    const uint32_t index = handle_reserve(&world->meshes);
    reserve_more(world->scene->meshes, 1);
    if (editor)
        geometries_add_mesh(editor, index);
    if (index == count_of(world->scene->meshes))
        arrput(world->scene->meshes, (Mesh){0});
    keep_mesh(world, index);
    return (OdMesh){handle_add(&world->meshes, joint_count)};
}

OdMesh od_mesh_add(OdWorld *world, const OdMeshDesc *desc)
{
    WORLD_CALL(world, (OdMesh){0})
    read_mesh(world, desc);
    return add_mesh(world, joint_count_of(desc));
}

OdMesh world_take_mesh(OdWorld *world, Mesh *mesh)
{
    WORLD_CALL(world, (OdMesh){0})
    mesh_free(&world->reading);
    world->reading = *mesh;
    *mesh = (Mesh){0};
    uint32_t joint_count = 0;
    for (size_t i = 0; i < arrlenu(world->reading.skin); i++)
        joint_count = MAX(joint_count, world->reading.skin[i].joint + 1);
    return add_mesh(world, joint_count);
}

OdResult od_mesh_update(OdWorld *world, OdMesh mesh, const OdMeshDesc *desc)
{
    WORLD_CALL(world, world->error.code)
    Handle *handle = checked_handle(world, &world->meshes, mesh.id, "mesh");
    const uint32_t index = handle_index(mesh.id);
    const Mesh *with = read_mesh(world, desc);
    Editor *editor = world_edit(world);
    const ModelUsage usage = models_usage(editor, index, NO_MATERIAL);
    REQUIRE(world, usage != USED_BY_ANIMATED_SKIN, IN_USE, "od_animate deforms the mesh");
    REQUIRE(world,
            usage == UNUSED || (handle->value == joint_count_of(desc) &&
                                world->scene->meshes[index].target_count == with->target_count),
            IN_USE, "objects use the mesh, so it must keep its joints and morph targets");
    if (usage == UNUSED)
        geometries_remove_mesh(editor, index);
    else
        geometries_replace_mesh(editor, index, with, handle->value);
    handle->value = joint_count_of(desc);
    keep_mesh(world, index);
    return OD_OK;
}

OdResult od_mesh_remove(OdWorld *world, OdMesh mesh)
{
    WORLD_CALL(world, world->error.code)
    checked_handle(world, &world->meshes, mesh.id, "mesh");
    Editor *editor = world_edit(world);
    REQUIRE(world, models_usage(editor, handle_index(mesh.id), NO_MATERIAL) == UNUSED, IN_USE,
            "objects use the mesh");
    geometries_remove_mesh(editor, handle_index(mesh.id));
    handle_remove(&world->meshes, mesh.id);
    return OD_OK;
}
