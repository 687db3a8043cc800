#include "lib/passes/sides.h"

Sides sides_of(const GpuScene *scene, Commands commands)
{
    if (commands.sides != SIDES_MIXED)
        return commands.sides;
    if (!(scene->features & USES_DOUBLE_SIDED))
        return SIDES_SINGLE;
    return scene->features & USES_SINGLE_SIDED ? SIDES_MIXED : SIDES_DOUBLE;
}

SidedCommands sort_by_sides(Gpu *gpu, const GpuScene *scene, const View *view, Commands commands,
                            const Lists *lists)
{
    if (sides_of(scene, commands) != SIDES_MIXED || view->compaction == COMPACTION_SCAN)
        return (SidedCommands){{commands}, 1};

    SidedCommands sorted = {{commands, commands}, 2};
    for (uint32_t i = 0; i < 2; i++) {
        buffer_reserve(gpu, lists->sided_commands[i], commands.commands->bytes);
        sorted.lists[i].commands = lists->sided_commands[i];
        sorted.lists[i].count_offset = offsetof(GpuCounters, sided_counts) + i * sizeof(uint32_t);
        sorted.lists[i].sides = i == 0 ? SIDES_SINGLE : SIDES_DOUBLE;
    }
    const size_t capacity = commands.commands->bytes / sizeof(DrawElementsCommand);
    run_pass(gpu, &(Pass){.shaders = {"draw/sort_by_sides.comp"},
                          .reads = {SCENE_BLOCKS(scene, view), commands.commands, commands.visible},
                          .writes = {commands.counters, lists->sided_commands[0],
                                     lists->sided_commands[1]},
                          .groups = per_item((uint32_t)capacity)});
    return sorted;
}
