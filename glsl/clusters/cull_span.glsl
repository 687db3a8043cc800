// What the passes over nodes and over clusters share.
#include "clusters/between_pixels.glsl"
#include "clusters/facing.glsl"
#include "clusters/spans.glsl"
#include "clusters/vote.glsl"
#include "core/frustum.glsl"
#include "occlusion/occluded.glsl"
#include "virtual/cut.glsl"

layout(std140) uniform PolicyBlock { GpuClusterPolicy policy; };

const uint SPAN_WAS_HELD = 1u << SPAN_WIDTH; // beside the bits to test

uint own_child(GpuSpan span)
{
    return span.first + gl_LocalInvocationIndex % SPAN_WIDTH;
}

void draw_whole(uint instance)
{
    atomicMax(instances[instance].state, INSTANCE_WHOLE);
}

// Whether this invocation has a node or a cluster to test.
bool is_to_test(GpuSpan span)
{
    if ((span.to_test >> gl_LocalInvocationIndex % SPAN_WIDTH & 1) == 0)
        return false;
    if (totals.saving >= policy.break_even)
        return instances[span.instance].state == INSTANCE_OPEN;
    draw_whole(span.instance);
    return false;
}

// For a box that reaches past the near plane. A page's is large, and its sphere much larger.
bool box_in_frustum(GpuObject object, vec3 center, vec3 extent)
{
    for (int i = 0; i < 6; i++) {
        float reach = dot(abs(view.planes[i].xyz * linear_part(object)), extent);
        if (dot(view.planes[i].xyz, center) + view.planes[i].w < -reach - 1e-4 * (reach + length(center)))
            return false;
    }
    return true;
}

// `box` is where they are on the screen, or all of it if that is not known. What was held has
// passed the other tests already.
uint cull_bounds(GpuObject object, GpuCluster bounds, bool was_held, out ScreenBox box)
{
    box = ScreenBox(ivec2(0), ivec2(view.size) - 1, 1);
    if (bounds.level >= CLUSTER_DEFORMS)
        return KEPT;
    vec3 center = place(object, bounds.center, view.eye);
    float radius = length(bounds.extent) * object.scale;
    if (!was_held && (!in_frustum(center, radius) || cluster_faces_away(object, bounds, center, radius)))
        return DROPPED;
    ScreenBox projected;
    if (project_box(object, bounds.center, bounds.extent, view.to_clip, view.eye, projected)) {
        box = projected;
        if (!was_held && (covers_no_pixel(box) || lies_between_pixels(object, bounds, box)))
            return DROPPED;
    } else if (!box_in_frustum(object, center, bounds.extent)) {
        return DROPPED;
    }
#ifdef OCCLUSION
    if (box_is_occluded(object, bounds.center, bounds.extent))
        return HELD;
#endif
    return KEPT;
}

// After the vote: leaves in the span what the second phase must test again.
void keep_held(uint height, GpuSpan span)
{
    uint lane = gl_LocalInvocationIndex;
    if (lane % SPAN_WIDTH != 0 || span.to_test == 0)
        return;
    uint held = bitfieldExtract(votes[HELD][lane / 32], int(lane % 32), SPAN_WIDTH);
    spans[span_index(height, invocation_index() / SPAN_WIDTH)].to_test = held == 0 ? 0 : held | SPAN_WAS_HELD;
}
