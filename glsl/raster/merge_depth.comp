// The nearer of the two rasterisers' depths, and in the last phase of their triangles too. No compute
// shader can store into a depth buffer, so the depth goes into an image.
#include "clusters/clusters.glsl"
#include "raster/visibility.glsl"
#include "shared/picture.h"

layout(local_size_x = 32, local_size_y = 8) in; // starting smaller groups would take longer
layout(binding = TEXTURE_DEPTH) uniform sampler2D depth;
layout(r32f, binding = IMAGE_COLOR) uniform writeonly image2D merged;
layout(rg32ui, binding = IMAGE_IDENTITIES) uniform writeonly uimage2D identities;
layout(std430) readonly buffer Instances { GpuClusteredInstance instances[]; };
layout(std430) readonly buffer ClusterTasks { GpuTask cluster_tasks[]; };
layout(std430) writeonly buffer TileMarks { uint tile_marks[]; }; // where the hardware has drawn
layout(location = 0) uniform uint is_last_phase;
layout(location = 1) uniform uint mark;

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, view.size)))
        return;
    uvec2 computed = unpackUint2x32(visibility[pixel_index(pixel)]);
    float drawn = texelFetch(depth, pixel, 0).r, nearest = max(uintBitsToFloat(computed.y), drawn);
    uvec2 tile = uvec2(pixel) / CLEARED_TILE;
    if (is_last_phase != 0 && drawn > 0)
        tile_marks[tile.y * ((uint(view.size.x) + CLEARED_TILE - 1) / CLEARED_TILE) + tile.x] = mark;
    imageStore(merged, pixel, vec4(nearest));
    if (is_last_phase == 0 || computed.y == 0 || uintBitsToFloat(computed.y) < nearest)
        return;
    GpuTask task = cluster_tasks[computed.x / WORK_GROUP_SIZE];
    uint first_index = task.first_index + 3 * (computed.x % WORK_GROUP_SIZE);
    imageStore(identities, pixel, uvec4(instances[task.instance].object, first_index, 0, 0));
}
