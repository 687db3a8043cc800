// Which cascade a point belongs to, and where it lies in that map.
#include "core/scene.glsl"
#include "shared/shadows.h"

layout(std140) uniform ShadowBlock { GpuShadows shadows; };

vec3 along_sun_axes(vec3 v)
{
    return v * mat3(shadows.axes[0].xyz, shadows.axes[1].xyz, shadows.axes[2].xyz);
}

// For a depth along the camera's axis. Past the last one it is shadows.count.
uint cascade_at(float depth)
{
    uint cascade = 0;
    for (int i = 0; i < MAX_CASCADES; i++)
        cascade += uint(i < shadows.count && depth >= shadows.cascades[i].end);
    return cascade;
}

// The next cascade's share in the shadow at that depth.
float fade_at(float depth, GpuCascade cascade)
{
    return clamp((depth / cascade.end - (1 - CASCADE_FADE)) / CASCADE_FADE, 0, 1);
}

// How far a point is lifted off its surface, in the map's unit cube. The surface would else shadow
// itself between the texels, and as drawn it may lie inside the finer one that the map holds.
float lift_at(float depth, GpuCascade cascade)
{
    float lod_error = (view.lod_slope * depth + view.lod_floor) * cascade.fit.w;
    return 1.3 * shadows.texel + min(lod_error, 20 * shadows.texel);
}
