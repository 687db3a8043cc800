// Pass 2, an invocation per triangle of a cluster: marks those that may add a pixel, and counts
// them in their instance. Where compute draws or examines triangles, an invocation takes a small one
// on the spot, and leaves a larger one to the packs (raster/draw_pack.glsl).
#include "clusters/cluster_tasks.glsl"
#include "clusters/occluders.glsl"
#include "clusters/vote.glsl"
#include "raster/rasterise.glsl"
#include "raster/small_triangle.glsl"
#ifdef LOOSE
#include "clusters/loose.glsl"
#endif
#ifdef PACKS
#include "raster/pixel_packs.glsl"
#endif

#ifdef ATOMICS_64
#include "raster/draw_visibility.glsl"
#else
// Draws nothing, and stops at the first solid pixel.
bool draw_pixel(ivec2 pixel, float depth, vec3 weights, mat2x3 weight_slopes)
{
    return !is_solid(own_fragment(weights, weight_slopes), pixel);
}
#endif

shared uint packed_pixels, first_loose;

// Compute tries every pixel of the box, so a long thin triangle is left to the hardware.
bool suits_compute(Triangle triangle, int pixels)
{
    return triangle.low.z > 0 && all(lessThan(triangle.high.xy - triangle.low.xy, vec2(LARGEST_SIDE))) &&
           pixels < 4096 + 16 * abs(triangle.normal.z);
}

// The others in its work group wait for it, and a look at the alpha takes long.
bool suits_one_invocation(int pixels)
{
    return pixels <= (own.has_holes ? 6 : 96);
}

uint leave_to_packs(int pixels)
{
    atomicAdd(packed_pixels, pixels);
    return PACKED;
}

uint cull_triangle(GpuClusteredInstance instance)
{
    if (!is_projectable(own.clip))
        return KEPT;
    Triangle triangle = screen_triangle(own.clip);
    if ((!own.double_sided && faces_away(triangle)) || covers_no_pixel(box_of(triangle)))
        return DROPPED;
    int pixels = pixels_in(box_of(triangle));
#ifdef ATOMICS_64
    if (suits_compute(triangle, pixels) && suits_one_invocation(pixels)) {
        rasterise(set_up_raster(own.clip, own.double_sided));
        return RASTERISED;
    }
#endif
    if (is_small(triangle) && wins_no_pixel(triangle))
        return DROPPED;
#ifdef OCCLUSION
    if (triangle_is_occluded(own.placed))
        return HELD;
#endif
#if defined(ATOMICS_64) || defined(LAYERS)
    if (suits_compute(triangle, pixels))
        return leave_to_packs(pixels);
#elif defined(PACKS)
    // Should the hardware have found a solid pixel after all, the layers will draw it.
    if (materials[own.material].see_through != 0 && suits_compute(triangle, pixels)) {
        if (!suits_one_invocation(pixels))
            return leave_to_packs(pixels);
        return rasterise(set_up_raster(own.clip, own.double_sided)) ? DROPPED : KEPT;
    }
#endif
#ifdef LOOSE // their draw culls no faces
    if (may_go_loose(instance) && !own.has_holes && (own.double_sided || certain_side(triangle) > 0))
        return MAY_BE_LOOSE;
#endif
    return KEPT;
}

uint[2] either(uint a[2], uint b[2])
{
    return uint[2](a[0] | b[0], a[1] | b[1]);
}

// By one invocation, after the vote.
void record_outcomes(uint index, uint instance)
{
    uint kept[2] = votes[KEPT], rasterised = bit_total(votes[RASTERISED]);
#ifdef PACKS
    if (packed_pixels > 0 && !add_packs(index, votes[PACKED], packed_pixels))
        kept = either(kept, votes[PACKED]);
#if defined(ATOMICS_64) || defined(LAYERS)
    else
        rasterised += bit_total(votes[PACKED]);
#endif
#endif
#ifdef LOOSE
    uint count = bit_total(votes[MAY_BE_LOOSE]);
    first_loose = count > 0 ? reserve_loose(count) : NO_ROOM;
    if (first_loose == NO_ROOM)
        kept = either(kept, votes[MAY_BE_LOOSE]);
    else
        rasterised += count;
#endif
    cluster_tasks[index].to_test = votes[HELD];
    cluster_tasks[index].kept = kept;
    if (bit_total(kept) > 0)
        atomicAdd(instances[instance].triangle_count, bit_total(kept));
    if (rasterised > 0)
        atomicAdd(instances[instance].rasterised, rasterised);
}

void cull_task(uint index)
{
    GpuTask task = cluster_tasks[index];
    if (bit_total(task.to_test) + bit_total(task.kept) == 0)
        return;
    uint lane = gl_LocalInvocationIndex, outcome = DROPPED;
#ifdef PACKS
    if (lane == 0)
        packed_pixels = 0;
    barrier();
#endif
    GpuClusteredInstance instance = instances[task.instance];
    if (instance.state == INSTANCE_OPEN && has_bit(task.to_test, lane)) {
        take_triangle(instance, index, task.first_index + 3 * lane);
        outcome = cull_triangle(instance);
    }
    vote(outcome);
    if (lane == 0)
        record_outcomes(index, task.instance);
#ifdef LOOSE
    barrier();
    if (outcome != MAY_BE_LOOSE || first_loose == NO_ROOM)
        return;
    uint slot = first_loose + bits_below(votes[MAY_BE_LOOSE], lane);
    loose_identities[slot] = uvec2(own.object, own.first_index);
    for (int i = 0; i < 3; i++)
        loose_corners[3 * slot + i] = own.clip[i];
#endif
}

void main()
{
    for (uint index = work_group_index(); index < cluster_task_count(); index += work_group_count()) {
        cull_task(index);
        barrier();
    }
}
