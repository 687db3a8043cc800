// What the passes of one view hand to each other. Views take turns, so one set serves them all.
#pragma once

#include "lib/gpu/buffers.h"
#include "lib/layout/capacity.h"

// For compaction by prefix sum. They get their storage when first used.
typedef struct {
    Buffer *marks, *sort_keys, *sums, *block_sums, *sorted;
} ScanLists;

// For culling below the object. So do these.
typedef struct {
    Buffer *counters, *instances, *spans, *cluster_tasks, *tags, *policy;
} ClusterLists;

// Each has room for everything at once, so none can overflow.
typedef struct {
    Buffer *counters, *survivors, *ranges, *visible, *commands;
    Buffer *held;                         // by the first phase of occlusion culling, for the second
    Buffer *sorted_commands[MODEL_KINDS]; // the commands again, by their kinds
    Buffer *loose_corners, *loose_identities; // of the triangles that need no command
    Buffer *pixel_packs;                      // of the triangles that compute draws
    Buffer *task_commands;                    // and for mesh shaders
    Buffer *caster_runs, *caster_blocks;      // and for the shadows' compute rasteriser
    Buffer *statistics;                       // of the whole frame
    Buffer *uncounted;                        // takes the statistics of the views that do not count
    ScanLists scan;
    ClusterLists clusters;
} Lists;

// What a multi-draw takes: the commands, the counters that hold their count, and the objects.
typedef struct {
    Buffer *commands, *counters, *visible;
    size_t count_offset; // in the counters; the unsorted list's is 0
    uint32_t lacks;      // of Feature: the scene's that none of these commands has
} Commands;

// For a pass's `writes`: the blocks of glsl/core/lists.glsl.
#define LIST_BLOCKS(lists) (lists)->counters, (lists)->survivors, (lists)->ranges

Lists lists_create(Gpu *gpu);
void lists_reserve(Gpu *gpu, const Lists *lists, ListSizes sizes);

// The same lists, for a view that adds nothing to the frame's statistics.
static inline Lists lists_uncounted(const Lists *lists)
{
    Lists uncounted = *lists;
    uncounted.statistics = lists->uncounted;
    return uncounted;
}

static inline Commands commands_of(const Lists *lists)
{
    return (Commands){
        .commands = lists->commands, .counters = lists->counters, .visible = lists->visible};
}

// The dispatch that covers a GpuList of the counters.
#define DISPATCH_OVER(lists, list) ((Indirect){(lists)->counters, offsetof(GpuCounters, list)})
