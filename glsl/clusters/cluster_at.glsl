// The clusters' records. Only shaders that read them include this: a block counts towards the 16
// that a compute shader may have, even if it is not used.
#include "clusters/clusters.glsl"

layout(std430) readonly buffer Clusters { GpuCluster clusters[]; };

GpuCluster cluster_at(uint index)
{
#ifdef PAGES
    if (index >= FIRST_PAGED_CLUSTER)
        return paged_cluster(index);
#endif
    return clusters[index];
}
