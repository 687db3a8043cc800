#include "core/scene.glsl"
#include "shading/sky.glsl"
#include "shading/surface.glsl"

// The linear colour of a surface under the sun and the sky, as seen through the air.
vec3 light(Surface surface, vec3 position)
{
    vec3 sun = SUNLIGHT * max(dot(surface.normal, lighting.sun), 0) * 0.5;
    vec3 ambient = mix(vec3(0.2, 0.19, 0.17), vec3(0.4, 0.47, 0.6), surface.normal.y * 0.5 + 0.5);
    vec3 radiance = surface.color.rgb * (sun + ambient * surface.occlusion) + surface.emissive;
    return tone_map(mix(HORIZON, radiance, exp(-length(position) * lighting.haze_density)));
}
