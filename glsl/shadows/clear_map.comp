// An invocation per 2 x 2 texels. Only the tiles that have receivers will be read.
#include "shared/shadows.h"

layout(local_size_x = 16, local_size_y = 16) in;
layout(r32ui, binding = IMAGE_COLOR) uniform writeonly uimage2DArray maps;
layout(binding = TEXTURE_PYRAMID) uniform sampler2D receivers;
layout(location = 0) uniform uint cascade;

void main()
{
    ivec2 corner = 2 * ivec2(gl_GlobalInvocationID.xy);
    if (texelFetch(receivers, corner >> RECEIVER_TILE_BITS, 0).r < 1)
        for (int i = 0; i < 4; i++)
            imageStore(maps, ivec3(corner + ivec2(i & 1, i >> 1), cascade), uvec4(0));
}
