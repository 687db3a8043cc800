#include "shared/lighting.h"

layout(std140, binding = UNIFORMS_LIGHTING) uniform LightingBlock { GpuLighting lighting; };

const vec3 SUNLIGHT = vec3(2.6, 2.35, 2.0);
const vec3 ZENITH = vec3(0.16, 0.33, 0.75), HORIZON = vec3(0.66, 0.74, 0.84);

vec3 sky_radiance(vec3 ray)
{
    return mix(HORIZON, ZENITH, sqrt(max(ray.y, 0)));
}

// From radiance to a linear colour that a screen can show.
vec3 tone_map(vec3 radiance)
{
    return radiance * inversesqrt(1 + radiance * radiance);
}
