// Pass 1, an invocation per 4 x 4 pixels: counts the slices of their nearest and farthest receiver.
// One in between can do with the farther slice.
#include "shadows/receivers.glsl"
#include "shadows/slices.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(std430) buffer SliceCounts { uint slice_counts[]; };
layout(location = 0) uniform uint slice_count;

shared uint counts[MAX_SLICES];

void count(float depth)
{
    uint slice = 0;
    while (slice + 1 < slice_count && depth >= slices[slice].cascade.end)
        slice++;
    atomicAdd(counts[slice], 1);
}

void main()
{
    uint lane = gl_LocalInvocationIndex;
    if (lane < MAX_SLICES)
        counts[lane] = 0;
    barrier();

    ivec2 corner = 4 * ivec2(gl_GlobalInvocationID.xy);
    float nearest = 0, farthest = 1, depth;
    for (int i = 0; i < 16; i++) {
        ivec2 pixel = corner + ivec2(i % 4, i / 4);
        for (uint k = 0; is_in_picture(pixel) && (depth = receiver_depth(pixel, k)) >= 0; k++) {
            nearest = max(nearest, depth);
            farthest = min(farthest, depth > 0 ? depth : 1);
        }
    }
    if (nearest > 0) {
        count(dot(view.forward, position_at(corner, nearest)));
        count(dot(view.forward, position_at(corner, farthest)) / (1 - CASCADE_FADE)); // it fades into that
    }

    barrier();
    if (lane < MAX_SLICES && counts[lane] > 0)
        atomicAdd(slice_counts[lane], counts[lane]);
}
