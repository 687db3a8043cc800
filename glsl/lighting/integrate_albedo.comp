// How much of the light from all directions each lobe reflects (Karis, 2013). Across the table goes
// the root of the eye's cosine, and up it the roughness. Red and green are GGX's shares for the
// reflectance head on and at a grazing angle, and blue is the sheen's.
#include "lighting/microfacets.glsl"
#include "lighting/sampling.glsl"
#include "shared/lighting.h"

layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba16f, binding = IMAGE_LIGHT_TABLE) uniform writeonly image2D table;

const uint SAMPLES = 256;

// Samples the microfacets that the eye sees (Dupuy and Benyoub, 2023), which leaves the share of
// them that the light reaches too.
vec2 specular_sample(vec3 eye, float alpha, vec2 point)
{
    vec3 stretched = normalize(vec3(alpha * eye.xy, eye.z));
    vec3 halfway = stretched + on_sphere(mix(1.0, -stretched.z, point.x), point.y);
    halfway = normalize(vec3(alpha * halfway.xy, halfway.z));
    float light = reflect(-eye, halfway).z;
    if (light <= 0)
        return vec2(0);
    float seen = 2 * eye.z / (eye.z + sqrt(mix(eye.z * eye.z, 1.0, alpha * alpha)));
    float lit = 4 * eye.z * light * smith_visibility(eye.z, light, alpha) / seen;
    float grazing = schlick(dot(eye, halfway));
    return lit * vec2(1 - grazing, grazing);
}

float sheen_sample(vec3 eye, float roughness, vec2 point)
{
    vec3 light = on_sphere(point.x, point.y);
    return 2 * light.z * sheen_lobe(eye.z, light.z, normalize(eye + light).z, roughness);
}

void main()
{
    vec2 at = vec2(gl_GlobalInvocationID.xy) / (ALBEDO_TABLE_SIZE - 1);
    vec3 eye = on_sphere(max(at.x * at.x, 1e-3), 0);
    vec3 sum = vec3(0);
    for (uint i = 0; i < SAMPLES; i++) {
        vec2 point = sample_point(i, SAMPLES);
        sum += vec3(specular_sample(eye, max(at.y * at.y, 1e-4), point), sheen_sample(eye, at.y, point));
    }
    imageStore(table, ivec2(gl_GlobalInvocationID.xy), vec4(min(sum / SAMPLES, 1.0), 0));
}
