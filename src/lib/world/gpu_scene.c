#include "lib/world/gpu_scene.h"

#include <string.h>

#include "lib/layout/cluster/pack_clusters.h"
#include "lib/world/whole_levels.h"

static void describe_attribute(GLuint array, GLuint attribute, GLint size, GLenum type,
                               size_t offset)
{
    glEnableVertexArrayAttrib(array, attribute);
    glVertexArrayAttribFormat(array, attribute, size, type, type != GL_FLOAT, (GLuint)offset);
    glVertexArrayAttribBinding(array, attribute, 0);
}

static GLuint create_vertex_array(void)
{
    GLuint array;
    glCreateVertexArrays(1, &array);
    describe_attribute(array, ATTRIBUTE_POSITION, 3, GL_FLOAT, offsetof(GpuVertex, position));
    describe_attribute(array, ATTRIBUTE_NORMAL, 4, GL_INT_2_10_10_10_REV,
                       offsetof(GpuVertex, normal));
    describe_attribute(array, ATTRIBUTE_UV, 4, GL_FLOAT, offsetof(GpuVertex, uv));
    describe_attribute(array, ATTRIBUTE_COLOR, 4, GL_UNSIGNED_BYTE, offsetof(GpuVertex, color));
    describe_attribute(array, ATTRIBUTE_TANGENT, 4, GL_INT_2_10_10_10_REV,
                       offsetof(GpuVertex, tangent));
    return array;
}

void gpu_scene_attach_meshes(const GpuScene *scene)
{
    glVertexArrayVertexBuffer(scene->vertex_array, 0, scene->vertices->name, 0, sizeof(GpuVertex));
    glVertexArrayElementBuffer(scene->vertex_array, scene->indices->name);
}

// The layout stores objects in the order of their groups.
static void fill_members(const GpuScene *scene, Gpu *gpu)
{
    uint32_t *members = allocate(scene->object_count, sizeof *members);
    for (uint32_t i = 0; i < scene->object_count; i++)
        members[i] = i;
    buffer_fill(gpu, scene->members, members, scene->object_count * sizeof *members);
    free(members);
}

void gpu_scene_create(GpuScene *scene, Gpu *gpu, const Layout *layout)
{
    *scene = (GpuScene){
        .objects = buffer_create(gpu, "Objects", "objects", 0),
        .last_places = buffer_create(gpu, "LastPlaces", "objects' last places", 0),
        .update = 1,
        .groups = buffer_create(gpu, "Groups", "groups", 0),
        .members = buffer_create(gpu, "Members", "groups' members", 0),
        .models = buffer_create(gpu, "Models", "models", 0),
        .batches = buffer_create(gpu, "Batches", "batches", 0),
        .materials = buffer_create(gpu, "Materials", "materials", 0),
        .vertices = buffer_create(gpu, "Vertices", "vertices", BUFFER_MAY_PASS_BLOCK_LIMIT),
        .indices = buffer_create(gpu, "Indices", "indices", BUFFER_MAY_PASS_BLOCK_LIMIT),
        .clusters = buffer_create(gpu, "Clusters", "clusters", 0),
        .batch_clusters = buffer_create(gpu, "BatchClusters", "clusters of batches", 0),
        .nodes = buffer_create(gpu, "Nodes", "nodes over clusters", 0),
        .cluster_limits = uniforms_create(gpu, "LimitsBlock"),
        .vertex_array = create_vertex_array(),
        .object_count = count_of(layout->objects),
        .group_count = count_of(layout->groups),
        .tier_counts = layout->tier_counts,
        .batch_count = count_of(layout->batches),
        .features = scene_features(layout->scene),
        .pools = {[POOL_VERTICES] = {.end = count_of(layout->vertices)},
                  [POOL_INDICES] = {.end = count_of(layout->indices)}},
        .sizing =
            list_sizing(gpu->gl->can.storage_block_bytes, gpu->gl->can.most_clustered_instances)};
    streamer_create(&scene->streamer, gpu, scene->nodes);
    forget_whole_levels(scene, layout);
    buffer_reserve(gpu, scene->last_places, sizeof(GpuLastPlace));
    buffer_fill(gpu, scene->objects, CONTENTS(layout->objects));
    buffer_fill(gpu, scene->groups, CONTENTS(layout->groups));
    fill_members(scene, gpu);
    buffer_fill(gpu, scene->models, CONTENTS(layout->models));
    buffer_fill(gpu, scene->batches, CONTENTS(layout->batches));
    buffer_fill(gpu, scene->vertices, CONTENTS(layout->vertices));
    buffer_fill(gpu, scene->indices, CONTENTS(layout->indices));
    gpu_scene_attach_meshes(scene);
}

void gpu_scene_destroy(GpuScene *scene)
{
    gpu_animation_destroy(&scene->animation);
    glDeleteVertexArrays(1, &scene->vertex_array);
    arrfree(scene->clusters_of_batches);
    arrfree(scene->whole_levels);
    streamer_destroy(&scene->streamer);
    for (PoolKind kind = 0; kind < POOL_COUNT; kind++)
        pool_free(&scene->pools[kind]);
}

Buffer *pool_buffer(const GpuScene *scene, PoolKind kind)
{
    Buffer *const buffers[POOL_COUNT] = {
        scene->vertices,       scene->indices,         scene->clusters, scene->nodes,
        scene->animation.rigs, scene->animation.poses, scene->batches};
    return buffers[kind];
}

size_t pool_element_bytes(PoolKind kind)
{
    static const size_t BYTES[POOL_COUNT] = {
        sizeof(GpuVertex), sizeof(uint32_t), sizeof(GpuCluster), sizeof(GpuNode),
        sizeof(uint32_t),  sizeof(vec4s),    sizeof(GpuBatch)};
    return BYTES[kind];
}

uint64_t unpaged_geometry_bytes(const GpuScene *scene)
{
    uint64_t bytes = 0;
    for (PoolKind kind = 0; kind < POOL_RIGS; kind++)
        bytes += pool_used(&scene->pools[kind]) * pool_element_bytes(kind);
    for (uint32_t i = 0; i < count_of(scene->whole_levels); i++)
        bytes -= scene->whole_levels[i].vertices.count * sizeof(GpuVertex) +
                 scene->whole_levels[i].indices.count * sizeof(uint32_t);
    return bytes - scene->limits.stream_indices * sizeof(uint32_t);
}

bool meshes_fit_storage_blocks(const GpuScene *scene, const Capabilities *can)
{
    return MAX(scene->vertices->bytes, scene->indices->bytes) <= can->storage_block_bytes;
}

// Shaders see only a block's worth of a buffer, and higher numbers are those of pages.
static uint32_t most_readable_indices(const Capabilities *can)
{
    return (uint32_t)MIN(can->storage_block_bytes / sizeof(uint32_t), FIRST_PAGED_INDEX);
}

// The stream is a run of the index buffer, and gets what the meshes leave of a block.
static Run grow_stream(GpuScene *scene, Gpu *gpu, Run stream, uint32_t count)
{
    Pool *pool = &scene->pools[POOL_INDICES];
    const uint32_t start = stream.first + stream.count == pool->end ? stream.first : pool->end;
    const uint32_t most = MAX(most_readable_indices(&gpu->gl->can), start) - start;
    if (count > most)
        scene->sizing.most.stream_indices = count = MAX(most, stream.count);
    if (count == stream.count)
        return stream;
    const size_t bytes = ((size_t)start + count) * sizeof(uint32_t);
    buffer_grow_within(gpu, scene->indices, bytes, bytes + (size_t)stream.count * sizeof(uint32_t));
    gpu_scene_attach_meshes(scene);
    if (scene->indices->bytes < bytes) // a fault
        return stream;
    reserve_more(pool->holes, (size_t)pool->taken + 1);
    pool_give_back(pool, stream);
    return pool_take(pool, count);
}

void gpu_scene_size_lists(GpuScene *scene, Gpu *gpu, const Layout *layout)
{
    GpuClusterLimits limits = cluster_limits(layout, scene->clusters_of_batches, &scene->sizing);
    Run stream = {scene->limits.first_stream_index, scene->limits.stream_indices};
    if (!scene->clusters_fit || !meshes_fit_storage_blocks(scene, &gpu->gl->can))
        limits.instances = 0;
    else if (limits.stream_indices > stream.count) // at least twice, so that it seldom moves
        stream = grow_stream(
            scene, gpu, stream,
            MAX(limits.stream_indices, MIN(2 * stream.count, scene->sizing.most.stream_indices)));
    limits.first_stream_index = stream.first;
    limits.stream_indices = stream.count;
    if (memcmp(&limits, &scene->limits, offsetof(GpuClusterLimits, unused)) != 0)
        uniforms_write(gpu, scene->cluster_limits, &limits, sizeof limits);
    scene->limits = limits;
}

void gpu_scene_add_clusters(GpuScene *scene, Gpu *gpu, const Layout *layout)
{
    if (scene->clusters->bytes > 0)
        return;
    const Capabilities *can = &gpu->gl->can;
    ClusterLayout packed = pack_clusters(layout);
    scene->clusters_fit =
        MAX(bytes_of(layout->vertices), bytes_of(packed.clusters)) <= can->storage_block_bytes &&
        arrlenu(layout->indices) + arrlenu(packed.indices) < most_readable_indices(can);
    if (!scene->clusters_fit)
        cluster_layout_free(&packed);
    buffer_fill(gpu, scene->clusters, CONTENTS(packed.clusters));
    buffer_fill(gpu, scene->batch_clusters, CONTENTS(packed.batches));
    buffer_fill(gpu, scene->nodes, CONTENTS(packed.nodes));
    scene->pools[POOL_CLUSTERS].end = count_of(packed.clusters);
    scene->pools[POOL_NODES].end = count_of(packed.nodes);
    scene->pools[POOL_INDICES].end += count_of(packed.indices);
    scene->clusters_of_batches = packed.batches;
    packed.batches = NULL;

    gpu_scene_size_lists(scene, gpu, layout);
    buffer_grow(gpu, scene->indices, scene->pools[POOL_INDICES].end * sizeof(uint32_t));
    gpu_scene_attach_meshes(scene);
    buffer_write(gpu, scene->indices, bytes_of(layout->indices), CONTENTS(packed.indices));
    for (uint32_t i = 0; i < count_of(packed.paged); i++)
        streamer_add(&scene->streamer, packed.paged[i]);
    cluster_layout_free(&packed);
}
