// Writes five levels of the pyramid at once: one from the level below, four from shared memory.
// Sizes round up, so pixel p lies under texel p >> level at every level.
#include "occlusion/reduce.glsl"
#include "shared/occlusion.h"

layout(local_size_x = PYRAMID_TILE, local_size_y = PYRAMID_TILE) in;

layout(binding = TEXTURE_DEPTH) uniform sampler2D source;
layout(r32f, binding = IMAGE_PYRAMID) uniform writeonly image2D levels[1 + PYRAMID_LEVELS_A_PASS];
layout(location = 0) uniform uint source_level;
layout(location = 1) uniform uint source_width;
layout(location = 2) uniform uint source_height;

shared float tile[PYRAMID_TILE][PYRAMID_TILE];

// A macro, so that each image's index is a constant.
#define REDUCE_TILE(level)                                                                         \
    barrier();                                                                                     \
    if (local % (1 << level - 1) == ivec2(0)) {                                                    \
        const int apart = 1 << level - 2;                                                          \
        depth = min(min(depth, tile[local.y][local.x + apart]),                                    \
                    min(tile[local.y + apart][local.x], tile[local.y + apart][local.x + apart]));  \
        tile[local.y][local.x] = depth;                                                            \
        imageStore(levels[level], texel >> level - 1, vec4(depth));                                \
    }

void main()
{
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy), local = ivec2(gl_LocalInvocationID.xy);
    ivec2 source_size = ivec2(source_width, source_height);

    // Level 0 is a copy of the depth buffer, which the next frame clears.
    for (int i = 0; i < 4 && source_level == 0; i++) {
        ivec2 pixel = texel * 2 + ivec2(i & 1, i >> 1);
        imageStore(levels[0], pixel, texelFetch(source, min(pixel, source_size - 1), 0));
    }

    float depth = reduce(source, int(source_level), source_size, texel);
    imageStore(levels[1], texel, vec4(depth));
    tile[local.y][local.x] = depth;
    REDUCE_TILE(2)
    REDUCE_TILE(3)
    REDUCE_TILE(4)
    REDUCE_TILE(5)
}
