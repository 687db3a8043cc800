#include "core/scene.glsl"
#include "shared/clusters.h"

layout(std140) uniform LimitsBlock { GpuClusterLimits limits; };

#ifdef PAGES
#include "virtual/pages.glsl"
#endif

// How long a unit is on screen where the clip coordinate w is 1.
float pixels_a_unit()
{
    return length(transpose(view.to_clip)[1].xyz) * view.size.y / 2;
}
