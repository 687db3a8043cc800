#include "lib/render/clusters/lists.h"

#include "lib/layout/cluster/pack_clusters.h"

// About 100 MB in all, and two triangles for every pixel at 1080p. Past these, objects are drawn
// whole.
static const GpuClusterLimits USUAL_LIMITS = {
    .pieces = 1 << 17, .span_tasks = 1 << 19, .cluster_tasks = 3 << 19, .stream_indices = 3 << 22};

static const PartKind LISTS = {.size = sizeof(GpuClusterLimits)};

static void extend_core_buffers(Renderer *r, const ClusterLayout *packed)
{
    const GpuClusterLimits *limits = &packed->limits;
    buffer_grow(&r->buffers, BUFFER_COMMANDS,
                (arrlenu(r->layout->batches) + limits->pieces) * sizeof(DrawElementsCommand));
    buffer_grow(&r->buffers, BUFFER_INDICES,
                ((size_t)limits->first_stream_index + limits->stream_indices) * sizeof(uint32_t));
    glVertexArrayElementBuffer(r->vertex_array, r->buffers.storage[BUFFER_INDICES]);
    buffer_write(&r->buffers, BUFFER_INDICES, bytes_of(r->layout->indices), packed->indices,
                 bytes_of(packed->indices));
}

static void upload(Renderer *r, const ClusterLayout *packed)
{
    const GpuClusterLimits *limits = &packed->limits;
    const BufferDescription buffers[] = {
        [BUFFER_CLUSTER_COUNTERS] = {"cluster counters", .bytes = sizeof(GpuClusterCounters)},
        [BUFFER_CLUSTERS] = {"clusters", CONTENTS(packed->clusters)},
        [BUFFER_BATCH_CLUSTERS] = {"clusters of batches", CONTENTS(packed->batches)},
        [BUFFER_DEVIATIONS] = {"cluster deviations", CONTENTS(packed->deviations)},
        [BUFFER_PIECES] = {"pieces", .bytes = limits->pieces * sizeof(GpuPiece)},
        [BUFFER_SPAN_TASKS] = {"span tasks", .bytes = limits->span_tasks * sizeof(GpuTask)},
        [BUFFER_CLUSTER_TASKS] = {"cluster tasks",
                                  .bytes = limits->cluster_tasks * sizeof(GpuTask)},
    };
    buffers_create(&r->buffers, buffers, LENGTH(buffers));
    uniforms_write(&r->buffers, UNIFORMS_CLUSTERS, limits, sizeof *limits);
    if (limits->pieces > 0)
        extend_core_buffers(r, packed);
}

// Shaders see only a block's worth of a buffer, so the stream gets what the meshes' and the
// clusters' indices leave of that. If they leave nothing, objects are drawn whole.
static void fit_driver(const Renderer *r, ClusterLayout *packed)
{
    const uint64_t block = MIN(r->gl->can.storage_block_bytes, (uint64_t)INT32_MAX);
    GpuClusterLimits *limits = &packed->limits;
    if (bytes_of(r->layout->vertices) <= block && bytes_of(packed->clusters) <= block &&
        limits->first_stream_index < block / sizeof(uint32_t)) {
        limits->stream_indices = (uint32_t)MIN(
            limits->stream_indices, block / sizeof(uint32_t) - limits->first_stream_index);
        return;
    }
    cluster_layout_free(packed);
    *limits =
        (GpuClusterLimits){.first_stream_index = UINT32_MAX, .object_count = limits->object_count};
}

const GpuClusterLimits *cluster_lists(Renderer *r, const GpuClusterLimits *most)
{
    GpuClusterLimits *limits = renderer_part(r, &LISTS);
    if (r->buffers.storage[BUFFER_CLUSTERS])
        return limits;
    ClusterLayout packed = pack_clusters(r->layout, most ? most : &USUAL_LIMITS);
    fit_driver(r, &packed);
    upload(r, &packed);
    *limits = packed.limits;
    cluster_layout_free(&packed);
    return limits;
}
