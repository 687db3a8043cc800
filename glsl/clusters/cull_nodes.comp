// Once for each height of the tree, from the top. An invocation per node of an instance: makes a
// span of the children of each that may be seen, and that is not finer than the view needs.
#include "clusters/cull_span.glsl"
#include "core/statistics.glsl"

layout(location = 0) uniform uint height;

shared uint span_count, child_count, first_place;

uint cull_node(GpuObject object, GpuSpan span, GpuNode node)
{
    if (is_acceptable(object, node))
        return DROPPED;
    ScreenBox box;
    uint outcome = cull_bounds(object, node.bounds, span.to_test >= SPAN_WAS_HELD, box);
    if (outcome != KEPT || node.first < FIRST_PAGED_CLUSTER)
        return outcome;
    want_page(own_child(span));
    return node.first == NO_CLUSTER ? DROPPED : KEPT;
}

void main()
{
    if (gl_LocalInvocationIndex == 0)
        span_count = child_count = 0;
    GpuSpan span = own_span(height);
    GpuNode node;
    uint outcome = DROPPED;
    if (is_to_test(span)) {
        node = nodes[own_child(span)];
        outcome = cull_node(objects[take_object(instances[span.instance].object)], span, node);
    }
    vote(outcome);
    keep_held(height, span);

    uint before = 0;
    if (outcome == KEPT) {
        before = atomicAdd(span_count, spans_for(node.count));
        atomicAdd(child_count, node.count);
    }
    barrier();
    if (gl_LocalInvocationIndex == 0 && span_count > 0) {
        first_place = reserve_spans(height - 1, span_count);
        atomicAdd(statistics.clusters_tested, child_count);
    }
    barrier();
    if (outcome == KEPT && !write_spans(height - 1, first_place + before, span.instance, node.first, node.count))
        draw_whole(span.instance);
}
