// Which cells of a coarse grid lie close to a mesh's surface.
#pragma once

#include "base/memory.h"
#include "lib/layout/lod/box_tree.h"

enum { OCCUPANCY_SIDE = 32 };

typedef struct {
    Box box;
    float margin;
    vec3s cells_per_unit;
    uint32_t rows[OCCUPANCY_SIDE][OCCUPANCY_SIDE]; // [z][y], with a bit for each x
} Occupancy;

typedef struct {
    uint32_t low[3], high[3];
    uint32_t bits; // from low[0] to high[0]
} CellRange;

static inline Occupancy occupancy_start(Box box)
{
    const float margin = glms_vec3_norm(box_extent(box)) / OCCUPANCY_SIDE;
    const Box grown = box_grown(box, margin);
    return (Occupancy){grown,
                       margin,
                       glms_vec3_div(glms_vec3_broadcast(OCCUPANCY_SIDE / 2.0f), box_extent(grown)),
                       {{0}}};
}

static inline CellRange cells_of(const Occupancy *grid, Box box)
{
    CellRange range;
    for (int axis = 0; axis < 3; axis++) {
        const float start = grid->box.low.raw[axis], scale = grid->cells_per_unit.raw[axis];
        const float low = (box.low.raw[axis] - start) * scale,
                    high = (box.high.raw[axis] - start) * scale;
        range.low[axis] = low > 0 ? (uint32_t)MIN(low, OCCUPANCY_SIDE - 1) : 0;
        range.high[axis] = high > 0 ? (uint32_t)MIN(high, OCCUPANCY_SIDE - 1) : 0;
    }
    range.bits = (UINT32_MAX << range.low[0]) & (UINT32_MAX >> (31 - range.high[0]));
    return range;
}

static inline void occupancy_add(Occupancy *grid, Box box)
{
    const CellRange range = cells_of(grid, box_grown(box, grid->margin));
    for (uint32_t z = range.low[2]; z <= range.high[2]; z++)
        for (uint32_t y = range.low[1]; y <= range.high[1]; y++)
            grid->rows[z][y] |= range.bits;
}

static inline bool occupancy_meets(const Occupancy *grid, Box box)
{
    if (!boxes_overlap(&grid->box, &box))
        return false;
    const CellRange range = cells_of(grid, box);
    for (uint32_t z = range.low[2]; z <= range.high[2]; z++)
        for (uint32_t y = range.low[1]; y <= range.high[1]; y++)
            if (grid->rows[z][y] & range.bits)
                return true;
    return false;
}
