#include "lib/passes/cull.h"

#include "lib/passes/scan.h"

void cull_groups(Gpu *gpu, const GpuScene *scene, const View *view, const Lists *lists)
{
    buffer_zero(gpu, lists->counters, sizeof(GpuCounters));
    run_pass(gpu, &(Pass){.shaders = {"core/cull_groups.comp"},
                          .reads = {SCENE_BLOCKS(scene, view), scene->groups},
                          .writes = {lists->counters, lists->statistics},
                          .parameters = {scene->group_count},
                          .groups = per_item(scene->group_count)});
}

// Where core/compaction.glsl puts a survivor: in the list, in the marks, or with the clusters.
static Pass survivor_outputs(Gpu *gpu, const GpuScene *scene, const View *view, const Lists *lists)
{
    if (view->compaction == COMPACTION_SCAN) {
        clear_marks(gpu, scene, lists);
        return (Pass){.variant = {.options = WITH_SCAN},
                      .writes = {lists->scan.marks, lists->scan.sort_keys}};
    }
    const ClusterLists *clusters = &lists->clusters;
    return (Pass){.variant = {.options = view->cull & CULL_CLUSTER ? WITH_CLUSTERS : 0},
                  .reads = {CLUSTER_BLOCKS(scene), scene->batch_clusters, clusters->policy},
                  .writes = {lists->survivors, lists->ranges, clusters->counters,
                             clusters->instances, clusters->spans}};
}

void cull_objects(Gpu *gpu, const GpuScene *scene, const View *view, const Pyramid *last_pyramid,
                  const Lists *lists)
{
    gpu_time_as(gpu, PASS_CULL);
    const bool occlusion = view->cull & CULL_OCCLUSION;
    if (occlusion) {
        buffer_reserve(gpu, lists->held, sizeof(GpuList) + scene->object_count * sizeof(uint32_t));
        buffer_zero(gpu, lists->held, sizeof(GpuList));
    }
    const Pass outputs = survivor_outputs(gpu, scene, view, lists);
    cull_groups(gpu, scene, view, lists);
    run_pass(
        gpu,
        &(Pass){.shaders = {occlusion ? "occlusion/first_phase.comp" : "core/cull_objects.comp"},
                .base = &outputs,
                .reads = {SCENE_BLOCKS(scene, view), scene->members, last_pyramid->view},
                .samples = {{TEXTURE_PYRAMID, .texture = occlusion ? last_pyramid->texture : NULL}},
                .writes = {lists->counters, lists->held, lists->statistics},
                .indirect = DISPATCH_OVER(lists, groups)});
}

void cull_casters(Gpu *gpu, const GpuScene *scene, const View *view, const Pyramid *receivers,
                  const Lists *lists)
{
    const size_t most = (size_t)scene->object_count * view->cascades;
    buffer_reserve(gpu, lists->survivors, most * sizeof(GpuSurvivor));
    buffer_reserve(gpu, lists->visible, most * sizeof(uint32_t));
    const Pass outputs = survivor_outputs(gpu, scene, view, lists);
    cull_groups(gpu, scene, view, lists);
    run_pass(gpu, &(Pass){.shaders = {"shadows/cull_casters.comp"},
                          .variant = {.options = WITH_CASCADES},
                          .base = &outputs,
                          .reads = {SCENE_BLOCKS(scene, view), scene->members},
                          .samples = {{TEXTURE_PYRAMID, .texture = receivers->texture}},
                          .writes = {lists->counters, lists->statistics},
                          .indirect = DISPATCH_OVER(lists, groups)});
}

void retest_held_objects(Gpu *gpu, const GpuScene *scene, const View *view, const Pyramid *pyramid,
                         const Lists *lists)
{
    gpu_time_as(gpu, PASS_CULL);
    buffer_zero(gpu, lists->counters, sizeof(GpuCounters));
    const Pass outputs = survivor_outputs(gpu, scene, view, lists);
    run_pass(gpu, &(Pass){.shaders = {"occlusion/second_phase.comp"},
                          .base = &outputs,
                          .reads = {SCENE_BLOCKS(scene, view), scene->members, pyramid->view},
                          .samples = {{TEXTURE_PYRAMID, .texture = pyramid->texture}},
                          .writes = {lists->counters, lists->held, lists->statistics},
                          .indirect = {lists->held, offsetof(GpuList, dispatch)}});
}
