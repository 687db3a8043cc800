// Blurs the sky or the panorama as a GGX surface of each roughness does when seen head on (Karis,
// 2013). At roughness 1 that is the light on a matt surface. Each sample reads a mipmap as coarse as
// the gap to its neighbours (Krivanek and Colbert, 2008), so that none misses a small sun.
#include "lighting/microfacets.glsl"
#include "lighting/octahedron.glsl"
#include "lighting/panorama.glsl"
#include "lighting/sampling.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba16f, binding = IMAGE_LIGHT_TABLE) uniform writeonly image2DArray environment;

#ifdef PANORAMA
const uint SAMPLES_PER_LAYER = 1 << 21;
#define radiance_from panorama_radiance
#else
const uint SAMPLES_PER_LAYER = 1 << 17; // the built-in sky is smooth
#define radiance_from(ray, solid_angle) sky_light(ray)
#endif

vec3 blurred(vec3 normal, float alpha, uint count)
{
    vec3 across = normalize(cross(abs(normal.y) < 0.999 ? vec3(0, 1, 0) : vec3(1, 0, 0), normal));
    mat3 axes = mat3(across, cross(normal, across), normal);
    float above = 1 / (1 + alpha * alpha); // the share of microfacets that mirror the upper half
    vec4 sum = vec4(0);
    for (uint i = 0; i < count; i++) {
        vec2 point = sample_point(i, count) * vec2(above, 1);
        float halfway = sqrt((1 - point.x) / (1 + (alpha * alpha - 1) * point.x));
        vec3 ray = on_sphere(2 * halfway * halfway - 1, point.y);
        float solid_angle = 4 * PI * above / (count * ggx(halfway, alpha));
        sum += ray.z * vec4(radiance_from(axes * ray, 3 * solid_angle), 1);
    }
    return sum.rgb / sum.a;
}

void main()
{
    uvec3 texel = gl_GlobalInvocationID;
    uint size = layer_size(texel.z);
    if (texel.x >= size || texel.y >= size) {
        // The filter touches the next texel too, and a weight of 0 would not hide a stray NaN there.
        imageStore(environment, ivec3(texel), vec4(0));
        return;
    }
    vec3 ray = square_ray(vec2(texel.xy) / (size - 1));
    float roughness = float(texel.z) / (ENVIRONMENT_LAYERS - 1);
    vec3 radiance = texel.z == 0 ? radiance_from(ray, 4 * PI / (size * size))
                                 : blurred(ray, roughness * roughness, SAMPLES_PER_LAYER / (size * size));
    imageStore(environment, ivec3(texel), vec4(radiance, 1));
}
