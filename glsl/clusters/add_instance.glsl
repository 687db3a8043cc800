// Takes dense survivors out of the core path as they are found, and makes a task of each 64 of their
// clusters.
#include "clusters/span_tasks.glsl"
#include "core/statistics.glsl"

// Roughly: of its bounding sphere, and no more than the screen has.
float pixels_covered(GpuObject object)
{
    GpuModel model = models[object.model];
    float radius = model.radius * object.scale;
    float w = max((view.to_clip * vec4(place(object, model.center, view.eye), 1)).w, 1e-30);
    float pixels = radius / w * pixels_a_unit();
    return min(3 * pixels * pixels, view.size.x * view.size.y);
}

// A large mesh has thousands of tasks, and this is one invocation: so it writes a word of each, and
// the work group that takes the task fills in the rest.
bool make_tasks(uint instance, GpuBatchClusters run, out uint first)
{
    uint count = (run.count + WORK_GROUP_SIZE - 1) / WORK_GROUP_SIZE;
    first = atomicAdd(totals.spans_reserved, count);
    if (first + count > limits.span_tasks)
        return false;
    for (uint i = first; i < first + count; i++)
        span_tasks[i].instance = instance | TASK_IS_BLANK;
    atomicMax(totals.span_tasks.count, first + count);
    DISPATCH_INCLUDE_RUN(totals.span_tasks.dispatch, first, first + count - 1);
    return true;
}

// False if the object is to be drawn whole: it would not gain, or it does not fit the lists.
bool add_clustered_instance(uint object, uint batch)
{
    GpuBatchClusters run = batch_clusters[batch];
    bool gains = run.saving >= policy.least_saving && pixels_covered(objects[object]) < run.most_pixels;
    if (run.count == 0 || !(gains || policy.least_saving == 0))
        return false;
    uint instance = atomicAdd(totals.instances.count, 1);
    if (instance >= limits.instances)
        return false;
    if (instance % WORK_GROUP_SIZE == 0)
        DISPATCH_INCLUDE(totals.instances.dispatch, instance / WORK_GROUP_SIZE);

    uint first_span;
    bool fits = make_tasks(instance, run, first_span);
    instances[instance] = GpuClusteredInstance(object, batch, fits ? INSTANCE_OPEN : INSTANCE_CLOSED, first_span, 0, 0, 0);
    if (fits) {
        atomicAdd(statistics.objects, 1);
        atomicAdd(statistics.clusters_tested, run.count);
        atomicAdd(totals.saving, run.saving);
    }
    return fits;
}
