// Pass 4, an invocation per cluster: copies the triangles that were kept into their instance's range.
// They are few, or none.
#include "clusters/cluster_tasks.glsl"
#ifdef CLUSTER_TAGS
#include "clusters/tags.glsl"
layout(std430) writeonly buffer Tags { uint tags[]; };
#endif

layout(std430) buffer Indices { uint indices[]; };

void main()
{
    if (invocation_index() >= totals.finished_tasks.count)
        return;
    GpuTask task = cluster_tasks[invocation_index()];
    if (bit_total(task.kept) == 0 || instances[task.instance].state != INSTANCE_OPEN)
        return;
    uint to = atomicAdd(instances[task.instance].next_index, 3 * bit_total(task.kept));
    uint first = task.first_index;
    for (int word = 0; word < 2; word++)
        for (uint bits = word == 0 ? task.kept[0] : task.kept[1]; bits != 0; bits &= bits - 1, to += 3) {
            uint from = first + 3 * (32 * word + findLSB(bits));
            uvec3 triangle = uvec3(indices[from], indices[from + 1], indices[from + 2]);
            for (int i = 0; i < 3; i++)
                indices[to + i] = triangle[i];
#ifdef CLUSTER_TAGS
            tags[tag_of_index(to)] = task.cluster;
#endif
        }
}
