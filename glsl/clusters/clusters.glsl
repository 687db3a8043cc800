#include "core/scene.glsl"
#include "shared/clusters.h"

layout(std430) readonly buffer Clusters { GpuCluster clusters[]; };
layout(std140) uniform LimitsBlock { GpuClusterLimits limits; };

// How long a unit is on screen where the clip coordinate w is 1.
float pixels_a_unit()
{
    return length(transpose(view.to_clip)[1].xyz) * view.size.y / 2;
}
