#include "lib/passes/commands.h"

#include "lib/passes/scan.h"

void scatter_survivors(Gpu *gpu, const Lists *lists)
{
    run_pass(gpu, &(Pass){.shaders = {"core/scatter.comp"},
                          .writes = {LIST_BLOCKS(lists), lists->visible},
                          .indirect = DISPATCH_OVER(lists, survivors)});
}

Commands write_commands(Gpu *gpu, const GpuScene *scene, const View *view, const Lists *lists)
{
    gpu_time_as(gpu, view->cull & CULL_CLUSTER ? PASS_CLUSTERS : PASS_CULL);
    if (view->compaction == COMPACTION_SCAN)
        return scan_commands(gpu, scene, view, lists);
    run_pass(gpu, &(Pass){.shaders = {"core/write_commands.comp"},
                          .reads = {SCENE_BLOCKS(scene, view)},
                          .writes = {LIST_BLOCKS(lists), lists->commands, lists->statistics},
                          .counter = lists->counters,
                          .parameters = {scene->batch_count},
                          .groups = per_item(scene->batch_count)});
    scatter_survivors(gpu, lists);
    return commands_of(lists);
}
