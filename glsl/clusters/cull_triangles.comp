// Pass 2, an invocation per triangle of a cluster: marks those that may add a pixel, and counts
// them in their instance. For compute-raster, it draws the small ones on the spot.
#include "clusters/cluster_tasks.glsl"
#include "clusters/triangle.glsl"
#include "clusters/vote.glsl"
#include "raster/rasterise.glsl"
#include "raster/small_triangle.glsl"
#ifdef ATOMICS_64
#include "raster/visibility.glsl"

// Into the visibility buffer, with a number that finds the triangle again: its task and its place.
bool draw_pixel(ivec2 pixel, float depth, vec3 weights, mat2x3 weight_slopes)
{
    uint64_t value = packUint2x32(uvec2(invocation_index(), floatBitsToUint(depth)));
#if defined(ALPHA_MASKS) || defined(SEE_THROUGH)
    if (has_holes(own.material) &&
        (value < visibility[pixel_index(pixel)] || !is_solid(own_fragment(weights, weight_slopes), pixel)))
        return true;
#endif
    atomicMax(visibility[pixel_index(pixel)], value);
    return true;
}
#else
// Draws nothing, and stops at the first solid pixel.
bool draw_pixel(ivec2 pixel, float depth, vec3 weights, mat2x3 weight_slopes)
{
    return !is_solid(own_fragment(weights, weight_slopes), pixel);
}
#endif

bool suits_compute(Triangle triangle)
{
    return triangle.on_screen && all(lessThan(triangle.high.xy - triangle.low.xy, vec2(LARGEST_SIDE)));
}

uint cull_triangle()
{
    if (!is_projectable(own.clip))
        return KEPT;
    Triangle triangle = screen_triangle(own.clip);
    if ((!own.double_sided && faces_away(triangle)) || covers_no_pixel(box_of(triangle)))
        return DROPPED;
#ifdef ATOMICS_64
    if (suits_compute(triangle)) {
        rasterise(own.clip, own.double_sided);
        return RASTERISED;
    }
#endif
    if (misses_its_pixels(triangle))
        return DROPPED;
#ifdef OCCLUSION
    if (triangle_is_occluded(own.placed))
        return HELD;
#endif
#if defined(LAYERS)
    if (suits_compute(triangle))
        return RASTERISED; // by blend/draw_small.comp
#elif defined(SEE_THROUGH) && !defined(ATOMICS_64)
    // Should the hardware have found a solid pixel after all, the layers will draw it.
    if (materials[own.material].see_through != 0 && suits_compute(triangle) && rasterise(own.clip, own.double_sided))
        return DROPPED;
#endif
    return KEPT;
}

void main()
{
    if (!has_cluster_task())
        return;
    GpuTask task = cluster_tasks[work_group_index()];
    if (bit_total(task.to_test) + bit_total(task.kept) == 0)
        return;
    GpuClusteredInstance instance = instances[task.instance];
    uint lane = gl_LocalInvocationIndex;
    bool open = instance.state == INSTANCE_OPEN && has_bit(task.to_test, lane);
    uint outcome = DROPPED;
    if (open) {
        take_triangle(instance, task.first_index + 3 * lane);
        outcome = cull_triangle();
    }
    vote(outcome);

    if (lane == 0) {
#ifdef LAYERS // they have no second phase
        cluster_tasks[work_group_index()].to_test = votes[RASTERISED];
#else
        cluster_tasks[work_group_index()].to_test = votes[HELD];
#endif
        cluster_tasks[work_group_index()].kept = votes[KEPT];
        if (bit_total(votes[KEPT]) > 0)
            atomicAdd(instances[task.instance].triangle_count, bit_total(votes[KEPT]));
        if (bit_total(votes[RASTERISED]) > 0)
            atomicAdd(instances[task.instance].rasterised, bit_total(votes[RASTERISED]));
    }
}
