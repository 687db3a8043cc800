// For compute-raster, an invocation per triangle of a cluster that is opaque and covers few pixels.
// All such triangles are drawn here and now, so nothing is left to vote on or to test again.
#include "clusters/cluster_tasks.glsl"
#include "core/statistics.glsl"
#include "raster/draw_visibility.glsl"
#include "raster/rasterise.glsl"

shared uint drawn_by_group;

bool draw_triangle(uint index)
{
    GpuTask task = cluster_tasks[index];
    if (!has_bit(task.to_test, gl_LocalInvocationIndex))
        return false;
    take_triangle(instances[task.instance], index, task.first_index + 3 * gl_LocalInvocationIndex);
    ivec2 a = snapped(own.clip[0]), b = snapped(own.clip[1]), c = snapped(own.clip[2]);
    ivec2 first = min(a, min(b, c)) + SUBPIXELS / 2 - 1 >> SUBPIXEL_BITS;
    if (any(greaterThanEqual(first, max(a, max(b, c)) + SUBPIXELS / 2 >> SUBPIXEL_BITS)))
        return false;
    Raster raster = set_up_raster(own.clip, own.double_sided);
    rasterise(raster);
    return raster.size.x > 0;
}

void main()
{
    if (gl_LocalInvocationIndex == 0)
        drawn_by_group = 0;
    barrier();
    uint drawn = 0, end = min(totals.small_tasks_drawn + totals.small_tasks.count, small_task_limit());
    for (uint i = totals.small_tasks_drawn + work_group_index(); i < end; i += work_group_count())
        drawn += uint(draw_triangle(limits.cluster_tasks + i));
    if (drawn > 0)
        atomicAdd(drawn_by_group, drawn);
    barrier();
    if (gl_LocalInvocationIndex == 0 && drawn_by_group > 0)
        count_triangles(drawn_by_group, 0);
}
