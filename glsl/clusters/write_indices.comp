// Pass 4, an invocation per cluster: copies the triangles that were kept into their instance's range.
// They are few, or none.
#include "clusters/cluster_tasks.glsl"
#ifdef CLUSTER_TAGS
#include "clusters/tags.glsl"
layout(std430) writeonly buffer Tags { uint tags[]; };
#endif

layout(std430) buffer Indices { uint indices[]; };

// Counted from the base vertex of its instance's command.
uvec3 kept_triangle(GpuTask task, uint first_index)
{
#ifdef PAGES
    if (first_index >= FIRST_PAGED_INDEX)
        return paged_triangle(first_index) - batches[instances[task.instance].batch].base_vertex;
#endif
    return uvec3(indices[first_index], indices[first_index + 1], indices[first_index + 2]);
}

void main()
{
    if (invocation_index() >= totals.finished_tasks.count)
        return;
    GpuTask task = cluster_tasks[invocation_index()];
    if (bit_total(task.kept) == 0 || instances[task.instance].state != INSTANCE_OPEN)
        return;
    uint to = atomicAdd(instances[task.instance].next_index, 3 * bit_total(task.kept));
    for (int word = 0; word < 2; word++)
        for (uint bits = word == 0 ? task.kept[0] : task.kept[1]; bits != 0; bits &= bits - 1, to += 3) {
            uvec3 triangle = kept_triangle(task, task.first_index + 3 * (32 * word + findLSB(bits)));
            for (int i = 0; i < 3; i++)
                indices[to + i] = triangle[i];
#ifdef CLUSTER_TAGS
            tags[tag_of_index(to)] = task.cluster;
#endif
        }
}
