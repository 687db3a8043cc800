#include "lib/world/gpu_scene.h"

#include "lib/layout/cluster/pack_clusters.h"

// About 100 MB in all, and two triangles for every pixel at 1080p. Past these, objects are drawn
// whole.
const GpuClusterLimits USUAL_CLUSTER_LIMITS = {.instances = 1 << 18,
                                               .spans = {{1 << 21}},
                                               .cluster_tasks = 3 << 19,
                                               .stream_indices = 3 << 22};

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
        .groups = buffer_create(gpu, "Groups", "groups", 0),
        .members = buffer_create(gpu, "Members", "groups' members", 0),
        .models = buffer_create(gpu, "Models", "models", 0),
        .batches = buffer_create(gpu, "Batches", "batches", 0),
        .materials = buffer_create(gpu, "Materials", "materials", 0),
        .vertices = buffer_create(gpu, "Vertices", "vertices", BUFFER_MAY_PASS_BLOCK_LIMIT),
        .indices = buffer_create(gpu, "Indices", "indices", BUFFER_MAY_PASS_BLOCK_LIMIT),
        .clusters = buffer_create(gpu, "Clusters", "clusters", 0),
        .batch_clusters = buffer_create(gpu, "BatchClusters", "clusters of batches", 0),
        .deviations = buffer_create(gpu, "Deviations", "cluster deviations", 0),
        .cluster_limits = uniforms_create(gpu, "LimitsBlock"),
        .vertex_array = create_vertex_array(),
        .object_count = count_of(layout->objects),
        .group_count = count_of(layout->groups),
        .tier_counts = layout->tier_counts,
        .batch_count = count_of(layout->batches),
        .features = scene_features(layout->scene)};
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
}

bool meshes_fit_storage_blocks(const GpuScene *scene, const Capabilities *can)
{
    return MAX(scene->vertices->bytes, scene->indices->bytes) <= can->storage_block_bytes;
}

// Shaders see only a block's worth of a buffer, so the stream gets what the meshes' and the
// clusters' indices leave of that. If they leave nothing, objects are drawn whole.
static void fit_driver(ClusterLayout *packed, const Layout *layout, const Capabilities *can)
{
    const uint64_t block = MIN(can->storage_block_bytes, (uint64_t)INT32_MAX);
    GpuClusterLimits *limits = &packed->limits;
    limits->instances = MIN(limits->instances, can->most_clustered_instances);
    if (bytes_of(layout->vertices) <= block && bytes_of(packed->clusters) <= block &&
        limits->first_stream_index < block / sizeof(uint32_t)) {
        limits->stream_indices = (uint32_t)MIN(
            limits->stream_indices, block / sizeof(uint32_t) - limits->first_stream_index);
        return;
    }
    cluster_layout_free(packed);
    *limits =
        (GpuClusterLimits){.first_stream_index = UINT32_MAX, .object_count = limits->object_count};
}

void gpu_scene_add_clusters(GpuScene *scene, Gpu *gpu, const Layout *layout,
                            const GpuClusterLimits *most)
{
    if (scene->clusters->bytes > 0)
        return;
    ClusterLayout packed = pack_clusters(layout, most ? most : &USUAL_CLUSTER_LIMITS);
    fit_driver(&packed, layout, &gpu->gl->can);
    const GpuClusterLimits limits = scene->limits = packed.limits;
    buffer_fill(gpu, scene->clusters, CONTENTS(packed.clusters));
    buffer_fill(gpu, scene->batch_clusters, CONTENTS(packed.batches));
    buffer_fill(gpu, scene->deviations, CONTENTS(packed.deviations));
    uniforms_write(gpu, scene->cluster_limits, &limits, sizeof limits);
    if (limits.instances > 0) {
        buffer_grow(gpu, scene->indices,
                    ((size_t)limits.first_stream_index + limits.stream_indices) * sizeof(uint32_t));
        buffer_write(gpu, scene->indices, bytes_of(layout->indices), CONTENTS(packed.indices));
        gpu_scene_attach_meshes(scene);
    }
    scene->clusters_fit = limits.first_stream_index != UINT32_MAX;
    scene->clusters_of_batches = packed.batches;
    packed.batches = NULL;
    cluster_layout_free(&packed);
}
