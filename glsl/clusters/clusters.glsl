#include "core/scene.glsl"
#include "shared/clusters.h"

layout(std430) readonly buffer Clusters { GpuCluster clusters[]; };
layout(std140) uniform LimitsBlock { GpuClusterLimits limits; };

#ifdef PAGES
#include "virtual/pages.glsl"
#endif

GpuCluster cluster_at(uint index)
{
#ifdef PAGES
    if (index >= FIRST_PAGED_CLUSTER)
        return paged_cluster(index);
#endif
    return clusters[index];
}

// How long a unit is on screen where the clip coordinate w is 1.
float pixels_a_unit()
{
    return length(transpose(view.to_clip)[1].xyz) * view.size.y / 2;
}
