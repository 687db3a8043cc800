// Before some cascades are drawn, an invocation per tile of each: writes the views to cull and draw
// with, and a picture of the receivers' depths. What that picture hides casts no shadow that can be
// seen.
#include "shadows/receiver_tiles.glsl"
#include "shadows/receivers_view.glsl"
#include "shadows/slices.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(std140) uniform ShadowBlock { GpuShadows shadows; };
layout(std430) writeonly buffer ViewBlock { GpuCascadeViews cascade_views; };
layout(std430) writeonly buffer PyramidBlock { GpuPyramidView pyramid_view; };
layout(r32f, binding = IMAGE_COLOR) uniform writeonly image2D receivers;
layout(r32ui, binding = IMAGE_SHADOWS) uniform writeonly uimage2DArray maps;
layout(location = 0) uniform uint first_cascade;

// `index` counts from first_cascade. The CPU does not know how many of the cascades are needed.
void write_views(uint index)
{
    uint count = min(max(shadows.count, first_cascade) - first_cascade, gl_NumWorkGroups.z);
    GpuView own = slices[index < count ? shadows.cascades[first_cascade + index].slice : 0].view;
    if (index >= count)
        own.tiers = 0;
    cascade_views.views[index] = own;
    if (index + 1 != max(count, 1))
        return;
    cascade_views.widest = own;
    cascade_views.first = first_cascade;
    cascade_views.count = count;
    pyramid_view = receivers_view(own);
}

void main()
{
    ivec2 tile = ivec2(gl_GlobalInvocationID.xy);
    if (tile == ivec2(0))
        write_views(gl_WorkGroupID.z);
    int side = imageSize(receivers).x;
    uint cascade = first_cascade + gl_WorkGroupID.z, index = tile_index(cascade, tile, side);
    uint deep = receiver_tiles[index];
    if (deep != 0)
        receiver_tiles[index] = 0; // for the next frame
    imageStore(receivers, tile + ivec2(0, gl_WorkGroupID.z * side),
               vec4(deep == 0 ? 1 : (1 - deep / TILE_DEPTH_STEPS) * RECEIVER_DEPTH_SCALE));
#ifdef CASTERS // for the compute rasteriser. Only the tiles that have receivers will be read.
    const int SIDE = 1 << RECEIVER_TILE_BITS;
    for (int i = 0; deep != 0 && i < SIDE * SIDE; i++)
        imageStore(maps, ivec3(tile * SIDE + ivec2(i % SIDE, i / SIDE), cascade), uvec4(0));
#endif
}
