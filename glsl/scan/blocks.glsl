// A list of any length, shared out among a few work groups: each takes one block of whole tiles.
// What a block needs to know of the others fits one small table, so two dispatches do a whole job.
#include "shared/scan.h"

layout(local_size_x = SCAN_TILE) in;
layout(std430) buffer BlockSums { uint block_sums[]; };

struct Block {
    uint first, end;
    uint blocks_in_use; // the others are empty
};

Block block_of(uint count)
{
    uint tiles = (count + SCAN_TILE - 1) / SCAN_TILE;
    uint size = max((tiles + gl_NumWorkGroups.x - 1) / gl_NumWorkGroups.x, 1) * SCAN_TILE;
    uint first = gl_WorkGroupID.x * size;
    return Block(first, min(first + size, count), (count + size - 1) / size);
}
