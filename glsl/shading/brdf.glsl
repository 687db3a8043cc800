// glTF's BRDF, in layers from the top: clearcoat, sheen, specular, and diffuse or transmission.
// Each layer passes on just the light that it does not reflect, so none is lost and none is made.
#include "lighting/microfacets.glsl"
#include "shading/transmission.glsl"
#include "shared/lighting.h"

layout(binding = TEXTURE_ALBEDO) uniform sampler2D albedo_table;

const float LEAST_ALPHA = 0.01; // or a mirror would show a light as a point between the pixels

struct Specular {
    vec3 normal;
    float eye, roughness;  // `eye` is the cosine
    vec3 head_on, grazing; // Fresnel's reflectance
    vec3 albedo;           // the share that it reflects of the light from all directions
};

// A surface as seen from one direction. Each lobe is dimmed by the layers above it.
struct Brdf {
    vec3 to_eye, normal;
    vec3 diffuse, transmittance, emissive;
    Specular specular;
#ifdef CLEARCOAT
    Specular clearcoat;
#endif
#ifdef SHEEN
    vec3 sheen, sheen_albedo;
    float sheen_roughness;
#endif
};

// One that reflects nothing yet. A normal that is tilted away from the eye is mirrored back.
Specular specular_lobe(vec3 normal, float roughness, vec3 to_eye)
{
    float eye = dot(normal, to_eye);
    return Specular(normal - 2 * min(eye, 0) * to_eye, clamp(abs(eye), 1e-3, 1.0), roughness, vec3(0), vec3(0),
                    vec3(0));
}

vec3 albedos_at(float eye, float roughness)
{
    vec2 texel = 0.5 + vec2(sqrt(eye), roughness) * (ALBEDO_TABLE_SIZE - 1);
    return textureLod(albedo_table, texel / ALBEDO_TABLE_SIZE, 0).rgb;
}

float largest(vec3 color)
{
    return max(max(color.r, color.g), color.b);
}

// Returns the share of the light that this takes. GGX follows light for one bounce only, so the
// lobe is scaled up for the later ones (Turquin, 2019).
float add_reflectance(inout Specular lobe, vec2 shares, vec3 head_on, float weight)
{
    vec3 gain = weight * (1 + head_on * (1 / (shares.x + shares.y) - 1));
    vec3 albedo = (head_on * shares.x + shares.y) * gain;
    lobe.head_on += head_on * gain;
    lobe.grazing += gain;
    lobe.albedo += albedo;
    return largest(albedo);
}

Brdf brdf_of(Surface surface, vec3 to_eye)
{
    Brdf brdf;
    brdf.to_eye = to_eye;
    brdf.normal = surface.normal;
    brdf.specular = specular_lobe(surface.normal, surface.roughness, to_eye);
    float left = 1; // of the light, under the layers so far
#ifdef CLEARCOAT
    brdf.clearcoat = specular_lobe(surface.clearcoat_normal, surface.clearcoat_roughness, to_eye);
    vec2 coat_shares = albedos_at(brdf.clearcoat.eye, surface.clearcoat_roughness).xy;
    left -= add_reflectance(brdf.clearcoat, coat_shares, vec3(0.04), surface.clearcoat);
#endif
    brdf.emissive = left * surface.emissive;
#ifdef SHEEN
    brdf.sheen = left * surface.sheen_color;
    brdf.sheen_roughness = surface.sheen_roughness;
    brdf.sheen_albedo = brdf.sheen * albedos_at(brdf.specular.eye, surface.sheen_roughness).z;
    left -= largest(brdf.sheen_albedo);
#endif

    vec2 shares = albedos_at(brdf.specular.eye, surface.roughness).xy;
    add_reflectance(brdf.specular, shares, surface.color.rgb, left * surface.metallic);
    left *= 1 - surface.metallic;
    left = max(left - add_reflectance(brdf.specular, shares, surface.reflectance, left * surface.specular), 0);

    brdf.diffuse = left * (1 - surface.transmission) * surface.color.rgb;
    brdf.transmittance = left * passed_through(surface);
    return brdf;
}

vec3 highlight(Specular lobe, vec3 to_light, vec3 halfway)
{
    float alpha = max(lobe.roughness * lobe.roughness, LEAST_ALPHA), light = max(dot(lobe.normal, to_light), 0);
    float facets = ggx(dot(lobe.normal, halfway), alpha) * smith_visibility(lobe.eye, light, alpha);
    return mix(lobe.head_on, lobe.grazing, schlick(dot(to_light, halfway))) * (facets * light);
}

// The radiance towards the eye, under a light that would give a white matt surface facing it 1.
vec3 reflected(Brdf brdf, vec3 to_light)
{
    vec3 halfway = brdf.to_eye + to_light;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
    vec3 radiance = brdf.diffuse * max(dot(brdf.normal, to_light), 0) + highlight(brdf.specular, to_light, halfway);
#ifdef CLEARCOAT
    radiance += highlight(brdf.clearcoat, to_light, halfway);
#endif
#ifdef SHEEN
    float light = max(dot(brdf.specular.normal, to_light), 0);
    radiance += brdf.sheen * light *
                sheen_lobe(brdf.specular.eye, light, dot(brdf.specular.normal, halfway), brdf.sheen_roughness);
#endif
    return radiance;
}
