#pragma once

#include "lib/layout/records.h"

uint32_t divide_rounding_up(uint32_t count, uint32_t divisor);

// Covers `items` with work groups of `items_per_group`, in rows of DISPATCH_WIDTH. The last row
// may have groups to spare, so shaders check their index.
DispatchCommand dispatch_for(uint32_t items, uint32_t items_per_group);
