// Fair-weather clouds and the sun's disc, for scenes that have air.
#include "lighting/panorama.glsl"
#include "shading/sky.glsl"

float lattice(ivec2 point)
{
    uint bits = uint(point.x) * 0x9e3779b9u ^ uint(point.y) * 0x85ebca6bu;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    return float(bits >> 8) / 16777216.0;
}

float value_noise(vec2 at)
{
    ivec2 cell = ivec2(floor(at));
    vec2 share = smoothstep(0, 1, fract(at));
    return mix(mix(lattice(cell), lattice(cell + ivec2(1, 0)), share.x),
               mix(lattice(cell + ivec2(0, 1)), lattice(cell + 1), share.x), share.y);
}

float cloud_thickness(vec2 at, int octaves)
{
    float sum = 0.5, weight = 0.5;
    for (int i = 0; i < octaves; i++) {
        sum += weight * (value_noise(at) - 0.5);
        at = mat2(1.7, 1.3, -1.3, 1.7) * at + 5.2;
        weight *= 0.52;
    }
    return sum;
}

vec3 with_clouds(vec3 sky, vec3 ray)
{
    float off_sun = 1 - dot(ray, lighting.sky.sun);
    float halo = 0.0012 / (off_sun + 0.003), disc = 1 - smoothstep(8e-5, 1.2e-4, off_sun);
    sky += lighting.sunlight * (halo + 8 * disc);

    const float LOWEST = 0.12; // below it, what the haze hides would show against the clouds
    if (ray.y < LOWEST)
        return sky;

    // On a layer that curves down to the horizon. It is brighter where it thins towards the sun.
    vec2 at = 1.9 * ray.xz / (ray.y + 0.16) + vec2(3, 8);
    float thickness = cloud_thickness(at, 6);
    float sunward_thickness = cloud_thickness(at + 0.16 * (lighting.sky.sun.xz - ray.xz), 4);
    float lit = smoothstep(-0.1, 0.14, thickness - sunward_thickness);
    vec3 cloud = mix(vec3(0.52, 0.60, 0.74), 0.85 + 0.2 * lighting.sunlight, lit);
    float cover = smoothstep(0.54, 0.72, thickness) * smoothstep(LOWEST, 0.26, ray.y);
    return mix(sky, cloud * lighting.sky.cloud_tint.rgb, 0.9 * cover);
}

// The radiance that stands behind the scene.
vec3 backdrop(vec3 ray)
{
#ifdef PANORAMA
    return panorama_radiance(ray, 0);
#else
    vec3 sky = sky_radiance(ray);
    return lighting.haze_density > 0 ? with_clouds(sky, ray) : sky;
#endif
}
