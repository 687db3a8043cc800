#include "lib/passes/kinds.h"

static Commands list_of_kind(const Lists *lists, Commands unsorted, uint32_t kind)
{
    return (Commands){lists->sorted_commands[kind], unsorted.counters, unsorted.visible,
                      offsetof(GpuCounters, kind_counts) + kind * sizeof(uint32_t),
                      (kind & MODEL_DOUBLE_SIDED ? USES_SINGLE_SIDED : USES_DOUBLE_SIDED) |
                          (kind & MODEL_HAS_HOLES ? 0 : USES_HOLES)};
}

SortedCommands sort_commands(Gpu *gpu, const GpuScene *scene, const View *view, Commands commands,
                             const Lists *lists)
{
    SortedCommands sorted = {0};
    for (uint32_t kind = 0; kind < MODEL_KINDS; kind++) // those without holes hide the most
        if (scene->features & (uint32_t)USES_KIND_0 << kind)
            sorted.lists[sorted.count++] = list_of_kind(lists, commands, kind);
    if (sorted.count < 2 || view->compaction == COMPACTION_SCAN)
        return (SortedCommands){{commands}, 1};

    const size_t bytes = commands.commands->bytes;
    Pass pass = {.shaders = {"draw/sort_commands.comp"},
                 .reads = {SCENE_BLOCKS(scene, view), commands.commands, commands.visible},
                 .writes = {commands.counters},
                 .groups = per_item((uint32_t)(bytes / sizeof(DrawElementsCommand)))};
    for (uint32_t kind = 0; kind < MODEL_KINDS; kind++) {
        const bool is_used = scene->features & (uint32_t)USES_KIND_0 << kind;
        pass.writes[1 + kind] = lists->sorted_commands[kind];
        buffer_reserve(gpu, lists->sorted_commands[kind], is_used ? bytes : 1);
    }
    run_pass(gpu, &pass);
    return sorted;
}
