// How large each list of a view must be so that it cannot overflow, even with everything visible.
#pragma once

#include "lib/layout/layout.h"

// In bytes.
typedef struct {
    size_t kept_groups, survivors, ranges, visible, commands;
} ListSizes;

ListSizes list_sizes(const Layout *layout);

// What fits when no storage buffer may pass `block_bytes`.
SceneCapacity scene_capacity(uint64_t block_bytes);
