// For each tile of each map: how far its deepest receiver is from the side of the unit cube that
// faces the sun, in steps of 1 / TILE_DEPTH_STEPS. 0 stands for none.
#include "shared/shadows.h"

layout(std430) buffer ReceiverTiles { uint receiver_tiles[]; };

const float TILE_DEPTH_STEPS = 65536;

uint tile_index(uint cascade, ivec2 tile, int tiles_a_side)
{
    return (cascade * tiles_a_side + tile.y) * tiles_a_side + tile.x;
}
