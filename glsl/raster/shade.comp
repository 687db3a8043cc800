// Shades each pixel once, from the identity of its triangle, and fills in the background.
#define TILE_LISTS 1
#include "ambient/occlusion.glsl"
#include "raster/interpolate.glsl"
#include "raster/tile_materials.glsl"
#include "shading/pixel.glsl"
#include "shading/show.glsl"

layout(binding = TEXTURE_IDENTITIES) uniform usampler2D identities;

#if defined(SHOW_CLUSTERS) || defined(SHOW_RASTERISER)
#include "raster/visibility.glsl"
layout(std430) readonly buffer ClusterTasks { GpuTask cluster_tasks[]; };

// The depth is the merged one, so it equals the compute rasteriser's where that won.
Origin origin_of(Fragment fragment)
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    uvec2 computed = unpackUint2x32(visibility[pixel_index(pixel)]);
    if (uintBitsToFloat(computed.y) >= texelFetch(opaque_depths, pixel, 0).r)
        return Origin(cluster_tasks[computed.x / WORK_GROUP_SIZE].cluster, true);
    uint first_index = texelFetch(identities, pixel, 0).y;
    bool streamed = first_index - limits.first_stream_index < limits.stream_indices;
    return Origin(streamed ? tags[tag_of_index(first_index)] : NO_CLUSTER, false);
}
#endif

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    float depth = is_in_picture(pixel) ? texelFetch(opaque_depths, pixel, 0).r : 0, ambient = 1;
    Fragment fragment;
    uint waiting_for = NO_MATERIAL;
    if (depth > 0) {
        fragment = identified_fragment(texelFetch(identities, pixel, 0).xy, pixel);
        waiting_for = fragment.material;
#ifdef AMBIENT_OCCLUSION
        ambient = ambient_share(pixel, depth);
#endif
    } else if (is_in_picture(pixel)) {
        imageStore(colors, pixel, background(pixel));
    }

    pixel_materials[0][gl_LocalInvocationIndex] = waiting_for;
    find_runs(1);
    for (uvec2 runs = runs_of(0); runs != uvec2(0);) {
        uint material = take_run(0, runs);
        if (material == waiting_for && material != NO_MATERIAL) {
            fragment.material = material;
            imageStore(colors, pixel, show(fragment, ambient));
            waiting_for = NO_MATERIAL;
        }
    }
}
