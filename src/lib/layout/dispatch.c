#include "lib/layout/dispatch.h"

#include "base/memory.h"

uint32_t divide_rounding_up(uint32_t count, uint32_t divisor)
{
    return count / divisor + (count % divisor != 0);
}

DispatchCommand dispatch_for(uint32_t items, uint32_t items_per_group)
{
    const uint32_t groups = divide_rounding_up(items, items_per_group);
    return (DispatchCommand){MIN(groups, DISPATCH_WIDTH),
                             divide_rounding_up(groups, DISPATCH_WIDTH), 1};
}
