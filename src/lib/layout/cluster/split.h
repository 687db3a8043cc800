// The step that k-d trees are made of: dividing things where they are most spread out. Objects have
// their own, spatial_order.c, whose items are half the size and need no direction.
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

// Moves the `first_count` items that lie lowest on one axis to the front: the direction axis of
// greatest variance, if that is over 1 / `direction_weight`, or else such an axis of position.
void split_items(SplitItem *items, uint32_t count, uint32_t first_count, float direction_weight);

// Splits by position until every aligned run of `run` items is one cell.
void split_into_runs(SplitItem *items, uint32_t count, uint32_t run);
