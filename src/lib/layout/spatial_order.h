// The leaf order of a k-d tree (Bentley, 1975). It splits at medians, not at fixed cells as a
// Morton code would, so one far-off site cannot squeeze all the others into the same cell.
#pragma once

#include <stdint.h>

#include "base/maths.h"

typedef struct {
    vec3s position;
    uint32_t index;
} Site;

// Reorders the sites so that each run of `leaf_size` is compact. The result never varies.
void spatial_order(Site *sites, uint32_t count, uint32_t leaf_size);
