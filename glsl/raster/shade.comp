// Shades each pixel once. A bindless handle must be the same for a whole work group, so a tile
// takes its materials one at a time, each with the pixels that show it.
#include "clusters/clusters.glsl"
#include "raster/interpolate.glsl"
#include "raster/visibility.glsl"
#include "shading/pixel.glsl"
#include "shading/show.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = TEXTURE_DEPTH) uniform sampler2D depth;
layout(binding = TEXTURE_IDENTITIES) uniform usampler2D identities;
layout(std430) readonly buffer Instances { GpuClusteredInstance instances[]; };
layout(std430) readonly buffer ClusterTasks { GpuTask cluster_tasks[]; };

const uint TILE_PIXELS = gl_WorkGroupSize.x * gl_WorkGroupSize.y;
shared uint pixel_materials[TILE_PIXELS], listed_materials[TILE_PIXELS], listed_count;

struct Hit {
    uint object, first_index;
    uint cluster; // NO_CLUSTER if the hardware drew it
};

// `depth` is the merged one, so it equals the compute rasteriser's where that won.
Hit hit_at(ivec2 pixel)
{
    uvec2 computed = unpackUint2x32(visibility[pixel_index(pixel)]);
    if (uintBitsToFloat(computed.y) < texelFetch(depth, pixel, 0).r) {
        uvec2 identity = texelFetch(identities, pixel, 0).xy;
        return Hit(identity.x, identity.y, NO_CLUSTER);
    }
    GpuTask task = cluster_tasks[computed.x / WORK_GROUP_SIZE];
    uint first_index = clusters[task.cluster].first_index + 3 * (computed.x % WORK_GROUP_SIZE);
    return Hit(instances[task.instance].object, first_index, task.cluster);
}

#if defined(SHOW_CLUSTERS) || defined(SHOW_RASTERISER)
Origin origin_of(Fragment fragment)
{
    Hit hit = hit_at(ivec2(gl_GlobalInvocationID.xy));
    if (hit.cluster != NO_CLUSTER || hit.first_index < limits.first_stream_index)
        return Origin(hit.cluster, hit.cluster != NO_CLUSTER);
    return Origin(tags[tag_of_index(hit.first_index)], false);
}
#endif

// Lists each of the tile's materials at least once: where a run of its pixels starts.
void list_materials(uint material)
{
    uint lane = gl_LocalInvocationIndex;
    pixel_materials[lane] = material;
    if (lane == 0)
        listed_count = 0;
    barrier();
    if (material != NO_MATERIAL && (lane == 0 || pixel_materials[lane - 1] != material))
        listed_materials[atomicAdd(listed_count, 1)] = material;
    barrier();
}

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    Fragment fragment;
    uint waiting_for = NO_MATERIAL;
    if (all(lessThan(pixel, view.size)) && texelFetch(depth, pixel, 0).r > 0) {
        Hit hit = hit_at(pixel);
        fragment = fragment_at(fetch_corners(hit.object, hit.first_index), pixel);
        waiting_for = fragment.material;
    }

    list_materials(waiting_for);
    // All invocations read the same entry in each round. A material's first entry shades all of its
    // pixels, and its later ones find none waiting. No round waits for another invocation.
    for (uint i = 0; i < listed_count; i++) {
        uint material = listed_materials[i];
        if (material == waiting_for) {
            fragment.material = material;
            store_pixel(pixel, show(fragment));
            waiting_for = NO_MATERIAL;
        }
    }
}
