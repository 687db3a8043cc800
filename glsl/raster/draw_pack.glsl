// With a work group per pack: each invocation sets up one triangle, and then all share the pixels
// evenly, whatever the triangles' sizes. The includer defines draw_pixel().
#include "clusters/cluster_tasks.glsl"
#include "raster/pixel_packs.glsl"
#include "raster/rasterise.glsl"
#include "raster/small_triangle.glsl"
#include "scan/prefix_sum.glsl"

shared Raster rasters[WORK_GROUP_SIZE];
shared uint first_pixels[WORK_GROUP_SIZE];
shared uvec3 pack_vertices[WORK_GROUP_SIZE];
shared vec3 pack_nearness[WORK_GROUP_SIZE];

// The last triangle whose pixels start at that number or before.
uint triangle_of_pixel(uint number)
{
    uint found = 0;
    for (uint step = WORK_GROUP_SIZE / 2; step > 0; step /= 2)
        found += first_pixels[found + step] <= number ? step : 0;
    return found;
}

// False if it had nothing to draw, which is the same for the whole work group.
bool draw_pack()
{
    if (work_group_index() >= min(pack_list.count, packs.length()))
        return false;
    GpuPixelPack pack = packs[work_group_index()];
    GpuTask task = cluster_tasks[pack.task];
    GpuClusteredInstance instance = instances[task.instance];
    if (pack.parts == 0 || instance.state != INSTANCE_OPEN) // the hardware draws it
        return false;

    // The others repeat a triangle, since the cluster may have none at their places.
    uint lane = gl_LocalInvocationIndex, total;
    bool has_triangle = has_bit(pack.triangles, lane);
    take_triangle(instance, pack.task, task.first_index + (has_triangle ? 3 * lane : 0));
    Raster raster = set_up_raster(own.clip, own.double_sided);
    rasters[lane] = raster;
    pack_vertices[lane] = own.vertices;
    pack_nearness[lane] = own.nearness;
    first_pixels[lane] = prefix_sum(has_triangle ? raster.size.x * raster.size.y : 0, total);
    barrier();

    uint share = (total + pack.parts - 1) / pack.parts, end = min(share * (pack.part + 1), total);
    for (uint number = share * pack.part + lane; number < end; number += WORK_GROUP_SIZE) {
        uint triangle = triangle_of_pixel(number);
        own.number = pack.task * WORK_GROUP_SIZE + triangle;
        own.first_index = task.first_index + 3 * triangle;
        own.vertices = pack_vertices[triangle];
        own.nearness = pack_nearness[triangle];
        uint in_box = number - first_pixels[triangle], width = rasters[triangle].size.x;
        rasterise_pixel(rasters[triangle], ivec2(in_box % width, in_box / width));
    }
    return true;
}
