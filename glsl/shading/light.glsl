#include "core/scene.glsl"
#include "shading/sky.glsl"
#include "shading/transmission.glsl"

#ifdef SHADOWS
#include "shadows/sunlit.glsl"
#endif

// The sky is brightest round the sun, which gives shape to what is in the shade.
vec3 ambient_light(vec3 normal)
{
    float skyward = 0.5 + 0.25 * (normal.y + dot(normal, lighting.sun));
    return mix(lighting.ground_light.rgb, lighting.sky_light.rgb, skyward);
}

// The rougher the surface, the more its mirror image blurs into the ambient light.
vec3 surroundings(vec3 ray, float roughness)
{
    vec3 sharp = mix(lighting.ground_light.rgb, sky_radiance(ray), smoothstep(-0.45, 0.05, ray.y));
    return mix(sharp, 1.2 * ambient_light(ray), roughness);
}

// GGX, with Kelemen's visibility term, which needs no more than the half vector.
float highlight(Surface surface, vec3 ray)
{
    vec3 halfway = lighting.sun - ray;
    float length_squared = max(dot(halfway, halfway), 1e-4);
    float height = dot(surface.normal, halfway);
    float alpha = max(surface.roughness * surface.roughness, 0.02);
    float lobe = alpha / (1 + height * height / length_squared * (alpha * alpha - 1));
    return lobe * lobe / max(length_squared, 0.4);
}

vec3 sunlight_on(Surface surface, vec3 position)
{
    float facing = dot(surface.normal, lighting.sun);
    float strength = max(facing, -facing * surface.translucency);
#ifdef SHADOWS
    if (strength > 0)
        strength *= sunlit(position, sign(facing) * surface.geometric_normal);
#endif
    return lighting.sunlight.rgb * strength;
}

// A pixel that the surface covers shows radiance + transmittance * what is behind it.
struct Lit {
    vec3 radiance, transmittance;
};

// A surface under the sun and the sky, as seen through the air.
Lit light(Surface surface, vec3 position, float ambient_occlusion)
{
    surface.occlusion *= ambient_occlusion;
    vec3 sun = sunlight_on(surface, position);
    vec3 radiance = surface.color.rgb * (sun + ambient_light(surface.normal) * surface.occlusion);
    radiance *= 1 - surface.transmission;

    bool perspective = view.to_clip[3].w == 0;
    float nearness = inversesqrt(dot(position, position));
    vec3 ray = perspective ? position * nearness : view.forward;
    // Gloss fades out with roughness, so that matt surfaces can skip it with no seam.
    float gloss = max(1 - surface.roughness / 0.85, 0);
    if (gloss + surface.metallic > 0) {
        vec3 tint = mix(vec3(min(0.12 * gloss, 0.04)), surface.color.rgb, surface.metallic);
        float grazing = 1 - abs(dot(surface.normal, ray));
        float fresnel = grazing * grazing * grazing * grazing * gloss * gloss;
        vec3 mirrored = surroundings(reflect(ray, surface.normal), surface.roughness);
        radiance = radiance * (1 - surface.metallic) * (1 - fresnel) +
                   sun * tint * highlight(surface, ray) +
                   mirrored * mix(tint, vec3(1), fresnel) * surface.occlusion;
    }
    radiance += surface.emissive;
    if (lighting.haze_density > 0)
        radiance = mix(radiance, sky_radiance(ray), haze(1 / nearness));
    return Lit(radiance, 0.96 * (1 - surface.metallic) * passed_through(surface));
}
