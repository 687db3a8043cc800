// For passes that know a command's slot, and so need no counter.
#include "shared/core.h"

layout(std430) writeonly buffer Commands { DrawElementsCommand commands[]; };

void put_command(uint slot, GpuBatch batch, GpuRange range)
{
    commands[slot] = DrawElementsCommand(batch.index_count, range.count, batch.first_index,
                                         batch.base_vertex, range.first);
}
