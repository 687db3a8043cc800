// Face culling is a state of the draw call. So a scene with both single-sided and double-sided
// materials takes a call for each kind, or one call whose fragment shader drops the back faces.
#pragma once

#include "lib/passes/lists.h"
#include "lib/passes/view.h"

typedef struct {
    Commands lists[2];
    uint32_t count;
} SidedCommands;

// One list for each kind of material that the scene has. Scan compaction keeps its one list,
// since sorting by atomics would change its order.
SidedCommands sort_by_sides(Gpu *gpu, const GpuScene *scene, const View *view, Commands commands,
                            const Lists *lists);

// What a list of these commands may hold.
Sides sides_of(const GpuScene *scene, Commands commands);
