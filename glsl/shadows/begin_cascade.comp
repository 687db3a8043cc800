// Before each cascade, an invocation per tile: writes the view to cull and draw with, and a picture
// of the receivers' depths. What that picture hides casts no shadow that can be seen.
#include "shadows/receiver_tiles.glsl"
#include "shadows/slices.glsl"
#include "shared/occlusion.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(std140) uniform ShadowBlock { GpuShadows shadows; };
layout(std430) writeonly buffer ViewBlock { GpuView view; };
layout(std430) writeonly buffer PyramidBlock { GpuPyramidView pyramid_view; };
layout(r32f, binding = IMAGE_COLOR) uniform writeonly image2D receivers;
layout(r32ui, binding = IMAGE_SHADOWS) uniform writeonly uimage2DArray maps;
layout(location = 0) uniform uint cascade;

void write_views()
{
    GpuView own = slices[cascade < shadows.count ? shadows.cascades[cascade].slice : 0].view;
    if (cascade >= shadows.count)
        own.tiers = 0;
    view = own;
    for (int column = 0; column < 4; column++)
        own.to_clip[column].z *= RECEIVER_DEPTH_SCALE;
    pyramid_view = GpuPyramidView(own.to_clip, own.eye, RECEIVER_TILE_BITS);
}

void main()
{
    ivec2 tile = ivec2(gl_GlobalInvocationID.xy);
    if (tile == ivec2(0))
        write_views();
    uint index = tile_index(cascade, tile, imageSize(receivers).x);
    uint deep = receiver_tiles[index];
    receiver_tiles[index] = 0; // for the next frame
    imageStore(receivers, tile, vec4(deep == 0 ? 1 : (1 - deep / TILE_DEPTH_STEPS) * RECEIVER_DEPTH_SCALE));
#ifdef CASTERS // for the compute rasteriser. Only the tiles that have receivers will be read.
    const int SIDE = 1 << RECEIVER_TILE_BITS;
    for (int i = 0; deep != 0 && i < SIDE * SIDE; i++)
        imageStore(maps, ivec3(tile * SIDE + ivec2(i % SIDE, i / SIDE), cascade), uvec4(0));
#endif
}
