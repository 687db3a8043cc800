// Takes dense survivors out of the core path as they are found, and makes spans of the tops of
// their trees.
#include "clusters/spans.glsl"
#include "core/statistics.glsl"

layout(std140) uniform PolicyBlock { GpuClusterPolicy policy; };
layout(std430) readonly buffer BatchClusters { GpuBatchClusters batch_clusters[]; };

// Roughly: of its bounding sphere, and no more than the screen has.
float pixels_covered(GpuObject object)
{
    GpuModel model = models[object.model];
    float radius = model.radius * object.scale;
    float w = max((view.to_clip * vec4(place(object, model.center, view.eye), 1)).w, 1e-30);
    float pixels = radius / w * pixels_a_unit();
    return min(3 * pixels * pixels, view.size.x * view.size.y);
}

// False if the object is to be drawn whole: it would not gain, or it does not fit the lists.
bool add_clustered_instance(uint object, uint batch)
{
    GpuBatchClusters run = batch_clusters[batch];
    bool gains = run.saving >= policy.least_saving && pixels_covered(objects[object_of(object)]) < run.most_pixels;
    if (run.count == 0 || !(gains || policy.least_saving == 0))
        return false;
    uint instance = atomicAdd(totals.instances.count, 1);
    if (instance >= limits.instances)
        return false;
    if (instance % WORK_GROUP_SIZE == 0)
        DISPATCH_INCLUDE(totals.instances.dispatch, instance / WORK_GROUP_SIZE);

    uint place = reserve_spans(run.height, spans_for(run.count));
    bool fits = write_spans(run.height, place, instance, run.first, run.count);
    instances[instance] = GpuClusteredInstance(object, batch, fits ? INSTANCE_OPEN : INSTANCE_CLOSED, 0, 0, 0);
    if (fits) {
        atomicAdd(statistics.objects, 1);
        atomicAdd(statistics.clusters_tested, run.count);
        atomicAdd(totals.saving, run.saving);
    }
    return fits;
}
