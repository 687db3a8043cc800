// Sorts a phase's commands into a list for each state of the draw.
// Face culling is such a state. So is a shader that may discard: without it, the hardware can write
// a fragment's depth before shading it.
#pragma once

#include "lib/passes/lists.h"
#include "lib/passes/view.h"

typedef struct {
    Commands lists[MODEL_KINDS];
    uint32_t count;
} SortedCommands;

// A scene with one kind of material keeps its one list. So does scan compaction, whose order
// must not change.
SortedCommands sort_commands(Gpu *gpu, const GpuScene *scene, const View *view, Commands commands,
                             const Lists *lists);
