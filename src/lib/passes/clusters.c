#include "lib/passes/clusters.h"

void begin_clusters(Gpu *gpu, const GpuScene *scene, GpuClusterPolicy policy, const Lists *lists)
{
    const GpuClusterLimits *limits = &scene->limits;
    const ClusterLists *clusters = &lists->clusters;
    buffer_reserve(gpu, lists->commands,
                   ((size_t)scene->batch_count + limits->instances) * sizeof(DrawElementsCommand));
    const uint32_t wanted_words =
        divide_rounding_up(count_of(scene->streamer.residency.states), 32);
    buffer_grow(gpu, clusters->counters,
                sizeof(GpuClusterCounters) + wanted_words * sizeof(uint32_t));
    buffer_reserve(gpu, clusters->instances, limits->instances * sizeof(GpuClusteredInstance));
    size_t spans = 0;
    for (int height = 0; height < TREE_HEIGHTS; height++)
        spans += limits->spans.raw[height];
    buffer_reserve(gpu, clusters->spans, spans * sizeof(GpuSpan));
    buffer_reserve(gpu, clusters->cluster_tasks, limits->cluster_tasks * sizeof(GpuTask));
    uniforms_write(gpu, clusters->policy, &policy, sizeof policy);
    buffer_zero(gpu, clusters->counters, offsetof(GpuClusterCounters, indices_reserved));
}

void empty_index_stream(Gpu *gpu, const Lists *lists)
{
    if (lists->clusters.counters->bytes > 0)
        buffer_zero(gpu, lists->clusters.counters, offsetof(GpuClusterCounters, demand));
}

void clear_cluster_tags(Gpu *gpu, const GpuScene *scene, const Lists *lists)
{
    const size_t tags = (size_t)scene->object_count + scene->limits.stream_indices / 3;
    buffer_reserve(gpu, lists->clusters.tags, tags * sizeof(uint32_t));
    buffer_zero(gpu, lists->clusters.tags, tags * sizeof(uint32_t));
}

static void find_visible_clusters(Gpu *gpu, const GpuScene *scene, const View *view,
                                  const Pyramid *pyramid, const Lists *lists, bool rasterises)
{
    const ClusterLists *clusters = &lists->clusters;
    const bool occlusion = view->cull & CULL_OCCLUSION;
    const BoundTexture depths = {TEXTURE_PYRAMID, .texture = occlusion ? pyramid->texture : NULL};
    const size_t tasks = scene->limits.cluster_tasks;
    if (rasterises) // the small clusters have a list of their own
        buffer_reserve(gpu, clusters->cluster_tasks, (tasks + tasks / 2) * sizeof(GpuTask));
    const Pass over_spans = {.variant = {.options = view_options(view)},
                             .reads = {SCENE_BLOCKS(scene, view), CLUSTER_BLOCKS(scene),
                                       pyramid->view, scene->nodes, clusters->policy},
                             .samples = {depths},
                             .writes = {clusters->counters, clusters->instances, clusters->spans,
                                        clusters->cluster_tasks, lists->statistics}};
    for (uint32_t height = TREE_HEIGHTS; height-- > 0;)
        if (scene->limits.spans.raw[height] > 0)
            run_pass(
                gpu,
                &(Pass){.shaders = {height > 0 ? "clusters/cull_nodes.comp"
                                               : "clusters/cull_clusters.comp"},
                        .variant = {.options = rasterises && height == 0 ? WITH_ATOMICS_64 : 0},
                        .base = &over_spans,
                        .parameters = {height},
                        .indirect = {clusters->counters, offsetof(GpuClusterCounters, spans) +
                                                             height * sizeof(GpuList)}});
}

static void draw_small_clusters(Gpu *gpu, const GpuScene *scene, const View *view,
                                const Lists *lists, Buffer *visibility)
{
    const Pass pixels = {.variant = {.options = WITH_ATOMICS_64},
                         .reads = {scene->materials},
                         .writes = {visibility, lists->statistics}};
    Pass pass = pack_pass("raster/draw_small_clusters.comp", scene, view, &pixels, lists);
    pass.indirect = DISPATCH_OVER_CLUSTERS(lists, small_tasks);
    run_pass(gpu, &pass);
}

// These are write_commands and its scatter over again, for instances and their triangles.
static void list_visible_triangles(Gpu *gpu, const GpuScene *scene, const View *view,
                                   const Lists *lists)
{
    const ClusterLists *clusters = &lists->clusters;
    const Pass both = {.variant = {.options = shows_clusters(view->show) ? WITH_CLUSTER_TAGS : 0},
                       .reads = {SCENE_BLOCKS(scene, view), CLUSTER_BLOCKS(scene)},
                       .writes = {clusters->counters, clusters->instances, clusters->tags}};
    run_pass(gpu, &(Pass){.shaders = {"clusters/instance_commands.comp"},
                          .base = &both,
                          .writes = {lists->counters, lists->commands, lists->visible,
                                     lists->statistics},
                          .counter = lists->counters,
                          .indirect = DISPATCH_OVER_CLUSTERS(lists, instances)});
    run_pass(gpu, &(Pass){.shaders = {"clusters/write_indices.comp"},
                          .base = &both,
                          .writes = {clusters->cluster_tasks, scene->indices},
                          .indirect = DISPATCH_OVER_CLUSTERS(lists, finished_tasks)});
}

void cull_clusters(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                   const Pyramid *pyramid, const Lists *lists, TriangleTarget target)
{
    gpu_time_as(gpu, PASS_CLUSTERS);
    find_visible_clusters(gpu, scene, view, pyramid, lists, target.visibility);
    if (target.visibility)
        draw_small_clusters(gpu, scene, view, lists, target.visibility);
    cull_triangles(gpu, scene, view, shading, pyramid, lists, target);
    list_visible_triangles(gpu, scene, view, lists);
}
