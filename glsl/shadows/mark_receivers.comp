// Pass 3, an invocation per pixel: notes its receivers in the tiles that their lookups will read.
#include "shadows/cascades.glsl"
#include "shadows/receiver_tiles.glsl"
#include "shadows/receivers.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

void mark(uint index, vec3 position, float depth)
{
    GpuCascade cascade = shadows.cascades[index];
    vec3 at = position * cascade.fit.w + cascade.fit.xyz;
    float reach = lift_at(depth, cascade) + 2 * shadows.texel; // and the filter's
    int side = int(round(1 / shadows.texel)) >> RECEIVER_TILE_BITS;
    ivec2 first = clamp(ivec2((at.xy - reach) * side), 0, side - 1);
    ivec2 last = clamp(ivec2((at.xy + reach) * side), 0, side - 1);
    uint deep = uint(clamp(1 - at.z + reach, 0, 2) * TILE_DEPTH_STEPS) + 1;
    for (int y = first.y; y <= last.y; y++)
        for (int x = first.x; x <= last.x; x++) {
            uint tile = tile_index(index, ivec2(x, y), side);
            if (receiver_tiles[tile] < deep) // most are not, and a read is far cheaper
                atomicMax(receiver_tiles[tile], deep);
        }
}

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    float found;
    for (uint k = 0; is_in_picture(pixel) && (found = receiver_depth(pixel, k)) >= 0; k++) {
        if (found == 0)
            continue;
        vec3 position = position_at(pixel, found);
        float depth = dot(view.forward, position);
        // A little to either side, since shading rounds the depth in its own way.
        uint last = cascade_at(depth * 1.001 / (1 - CASCADE_FADE));
        for (uint index = cascade_at(depth * 0.999); index <= last && index < shadows.count; index++)
            mark(index, along_sun_axes(position), depth);
    }
}
