// The step that k-d trees are made of: dividing things where they are most spread out.
#pragma once

#include <stdint.h>

#include "base/maths.h"

typedef struct {
    float key[6]; // a position, then a unit direction or zero
    uint32_t id;
    uint32_t unused; // items of 32 bytes move faster
} SplitItem;

static inline SplitItem split_item(vec3s position, vec3s direction, uint32_t id)
{
    return (SplitItem){
        {position.x, position.y, position.z, direction.x, direction.y, direction.z}, id, 0};
}

// Moves the `first_count` items that lie lowest on the axis of greatest variance to the front. A
// direction's variance counts as `direction_weight` times that of the widest position axis.
void split_items(SplitItem *items, uint32_t count, uint32_t first_count, float direction_weight);

// Splits by position until every aligned run of `run` items is one cell.
void split_into_runs(SplitItem *items, uint32_t count, uint32_t run);
