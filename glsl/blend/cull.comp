// Takes the place of cull_objects.comp: marks the survivors with a key that sorts back to front.
#include "core/cull_object.glsl"
#include "scan/marks.glsl"
#ifdef OCCLUSION
#include "occlusion/occluded.glsl"
#endif

// A float's bits rise with it while it is positive, and fall while it is negative.
uint farthest_first(float depth)
{
    uint bits = floatBitsToUint(depth == 0 ? 0 : depth);
    return depth < 0 ? bits : ~bits & 0x7fffffffu;
}

void main()
{
    uint index;
    if (!find_object(index))
        return;
    GpuObject object = objects[index];
    if (cull_object(object) == NO_BATCH)
        return;
#ifdef OCCLUSION
    if (is_occluded(object)) { // by the finished depth, so one phase is enough
        atomicAdd(statistics.occluded, 1);
        return;
    }
#endif
    vec3 center = place(object, models[object.model].center, view.eye);
    mark(index, farthest_first(exact_dot(view.forward, center)));
}
