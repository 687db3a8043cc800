// The air: the colour of the sky, and the haze. A white surface that
// faces a light of radiance 1 has radiance 1.
#include "shared/lighting.h"

layout(std140) uniform LightingBlock { GpuLighting lighting; };

// Without clouds, which only the background can afford.
vec3 sky_radiance(vec3 ray)
{
    GpuSky sky = lighting.sky;
    float sunward = 0.5 + 0.5 * dot(ray, sky.sun);
    float low = 1 - min(abs(ray.y), 1);
    low *= low;
    vec3 far_from_horizon = ray.y > 0 ? sky.zenith.rgb : sky.nadir.rgb;
    return mix(far_from_horizon, sky.horizon.rgb + sky.glow.rgb * sunward * sunward, low * low);
}

// What lights the scene: that sky with its clouds spread evenly, over plain ground. The clouds are
// brightest round the sun, which gives shape to what is in the shade.
vec3 sky_light(vec3 ray)
{
    GpuSky sky = lighting.sky;
    vec3 clouds = sky.cloud_light.rgb * (0.75 + 0.55 * dot(ray, sky.sun));
    return mix(sky.ground_light.rgb, mix(sky_radiance(ray), clouds, sky.cloud_cover), smoothstep(-0.3, 0.03, ray.y));
}

// The share of a surface that the air hides. Light at first, it closes in past the haze distance,
// so that it hides the draw distance without greying the foreground.
float haze(float distance)
{
    float x = distance * lighting.haze_density, x2 = x * x;
    return 1 - exp(-0.22 * x - 0.78 * x2 * x2);
}
