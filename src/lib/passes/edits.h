// Applies a frame's changes to the objects, and keeps their groups right and tight. The GPU alone
// knows where moved objects are, so the CPU's work follows the edits and not the scene.
#pragma once

#include "lib/passes/lists.h"
#include "lib/passes/view.h"

// What the world has sent since the last frame. All zero for a scene that has never been edited.
typedef struct {
    Buffer *moves, *changes, *slots, *sort_space;
    uint32_t move_count, change_count;
    bool has_new_groups; // whose slots do not know them yet
    bool regroups;
    bool refits_all; // since a model's bounds or tier have changed
} Edits;

// The same buffers, with nothing left to do.
static inline Edits edits_done(Edits edits)
{
    return (Edits){edits.moves, edits.changes, edits.slots, .sort_space = edits.sort_space};
}

void apply_edits(Gpu *gpu, const GpuScene *scene, const Edits *edits, const Lists *lists);

// After that, and after any animation.
void update_groups(Gpu *gpu, const GpuScene *scene, const View *view, const Edits *edits,
                   bool has_animated, const Lists *lists);
