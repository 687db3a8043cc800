// The light grid finds the lights that reach a point. It has levels of cubic cells that double in
// size, and a light goes into the first level whose cells are wider than its radius. It therefore
// touches 3 x 3 x 3 cells at most, and owns that many links, so no list can run out of room.
// Cells are hashed to buckets, each the head of a linked list.
#include "shading/sky.glsl"

const int FINEST_EXPONENT = -12; // of the cell size in level 0
const int TOP_LEVEL = 31;        // one cell that holds all of space
const int LEVEL_SHIFT = 27;      // a link is its light's level above its own index in the grid

vec3 in_cells(vec3 position, int level)
{
    return level == TOP_LEVEL ? vec3(0) : position * ldexp(1.0, -FINEST_EXPONENT - level);
}

// The low bits are the cell's place among 4 x 4 x 4, so that no light is in one bucket twice.
uint bucket_of(ivec3 cell, int level)
{
    uvec3 block = uvec3(cell >> 2), within = uvec3(cell & 3);
    uint hash = block.x * 0x9e3779b9u + block.y * 0x85ebca6bu + block.z * 0xc2b2ae35u + uint(level);
    hash = (hash ^ hash >> 15) * 0x2c1b3c6du;
    hash ^= hash >> 13;
    return (hash << 6 | within.y << 4 | within.z << 2 | within.x) & (lighting.bucket_count - 1);
}
