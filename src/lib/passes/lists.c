#include "lib/passes/lists.h"

// The pass that sorts commands needs a name for each list. To all others, each is `Commands`.
static Buffer *commands_create(Gpu *gpu, const char *own_block, const char *label)
{
    Buffer *commands = buffer_create(gpu, "Commands", label, 0);
    commands->desc.second_block = block_hash(own_block);
    return commands;
}

Lists lists_create(Gpu *gpu)
{
    return (Lists){
        .counters = buffer_create(gpu, "Counters", "counters", 0),
        .survivors = buffer_create(gpu, "Survivors", "survivors", 0),
        .ranges = buffer_create(gpu, "Ranges", "ranges", 0),
        .visible = buffer_create(gpu, "Visible", "visible objects", 0),
        .commands = commands_create(gpu, "UnsortedCommands", "commands"),
        .sorted_commands = {commands_create(gpu, "Kind0", "single-sided commands"),
                            commands_create(gpu, "Kind1", "double-sided commands"),
                            commands_create(gpu, "Kind2", "single-sided commands with holes"),
                            commands_create(gpu, "Kind3", "double-sided commands with holes")},
        .loose_corners = buffer_create(gpu, "LooseCorners", "loose triangles' corners", 0),
        .loose_identities = buffer_create(gpu, "LooseIdentities", "loose triangles' identities", 0),
        .pixel_packs = buffer_create(gpu, "PixelPacks", "packs of pixels", 0),
        .held = buffer_create(gpu, "Held", "held objects", 0),
        .task_commands = buffer_create(gpu, "TaskCommands", "task commands", 0),
        .caster_runs = buffer_create(gpu, "CasterRuns", "runs of casters", 0),
        .caster_blocks = buffer_create(gpu, "CasterBlocks", "blocks of large casters", 0),
        .statistics = buffer_create(gpu, "Statistics", "statistics", BUFFER_CPU_WRITES),
        .uncounted = buffer_create(gpu, "Statistics", "other views' statistics", 0),
        .scan = {.marks = buffer_create(gpu, "Marks", "marks", 0),
                 .sort_keys = buffer_create(gpu, "SortKeys", "sort keys", 0),
                 .sums = buffer_create(gpu, "Sums", "prefix sums", 0),
                 .block_sums = buffer_create(gpu, "BlockSums", "block sums", 0),
                 .sorted = buffer_create(gpu, "Sorted", "half-sorted survivors", 0)},
        .clusters = {.counters = buffer_create(gpu, "Totals", "cluster counters", 0),
                     .instances = buffer_create(gpu, "Instances", "clustered instances", 0),
                     .spans = buffer_create(gpu, "Spans", "spans", 0),
                     .cluster_tasks = buffer_create(gpu, "ClusterTasks", "cluster tasks", 0),
                     .tags = buffer_create(gpu, "Tags", "cluster tags", 0),
                     .policy = uniforms_create(gpu, "PolicyBlock")}};
}

void lists_reserve(Gpu *gpu, const Lists *lists, ListSizes sizes)
{
    buffer_reserve(gpu, lists->counters, sizeof(GpuCounters) + sizes.kept_groups);
    buffer_reserve(gpu, lists->survivors, sizes.survivors);
    buffer_reserve(gpu, lists->ranges, sizes.ranges);
    buffer_reserve(gpu, lists->visible, sizes.visible);
    buffer_reserve(gpu, lists->commands, sizes.commands);
    buffer_reserve(gpu, lists->statistics, sizeof(GpuStatistics));
    buffer_reserve(gpu, lists->uncounted, sizeof(GpuStatistics));
}
