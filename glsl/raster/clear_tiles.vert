// A quad at the far plane for each tile that has the mark. The others collapse to a point.
#include "shared/picture.h"

layout(std430) readonly buffer TileMarks { uint tile_marks[]; };
layout(location = 0) uniform uint mark;
layout(location = 1) uniform uint width;
layout(location = 2) uniform uint height;

const uvec2 CORNERS[6] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};

void main()
{
    uint tile = gl_VertexID / 6, across = (width + CLEARED_TILE - 1) / CLEARED_TILE;
    uvec2 corner = uvec2(tile % across, tile / across) + CORNERS[gl_VertexID % 6];
    vec2 place = tile_marks[tile] == mark ? vec2(corner * CLEARED_TILE) / vec2(width, height) : vec2(0);
    gl_Position = vec4(2 * place - 1, 0, 1);
}
