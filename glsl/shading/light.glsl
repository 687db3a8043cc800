// A surface under all of the scene's light: the environment, the sun and the punctual lights.
#include "lighting/environment.glsl"
#include "lighting/hidden_reflection.glsl"
#include "lighting/punctual.glsl"

#ifdef SHADOWS
#include "shadows/sunlit.glsl"
#endif

// A pixel that the surface covers shows radiance + transmittance * what is behind it.
struct Lit {
    vec3 radiance, transmittance;
};

vec3 mirrored_in(Specular lobe, vec3 to_eye, vec3 position)
{
    vec3 radiance = mirrored_environment(-to_eye, lobe.normal, lobe.roughness);
#ifdef AMBIENT_OCCLUSION
    // What hides the environment is taken to be grey. One ray says too little of a rough lobe.
    const float GREY = 0.35;
    float gloss = 1 - smoothstep(0.2, 0.45, lobe.roughness);
    vec3 ray = reflect(-to_eye, lobe.normal);
    if (gloss > 0 && lobe.albedo != vec3(0))
        radiance = mix(radiance, GREY * diffuse_environment(-ray), gloss * share_hidden(position, lobe.normal, ray));
#endif
    return lobe.albedo * radiance;
}

vec3 environment_light(Brdf brdf, vec3 position)
{
    vec3 matt = brdf.diffuse;
#ifdef SHEEN
    matt += brdf.sheen_albedo; // its lobe is about as wide
#endif
    vec3 radiance = matt * diffuse_environment(brdf.normal) + mirrored_in(brdf.specular, brdf.to_eye, position);
#ifdef CLEARCOAT
    radiance += mirrored_in(brdf.clearcoat, brdf.to_eye, position);
#endif
    return radiance;
}

vec3 sunlight(Brdf brdf, Surface surface, vec3 position)
{
    float facing = dot(surface.normal, lighting.sky.sun);
    vec3 radiance = reflected(brdf, lighting.sky.sun) + brdf.diffuse * surface.translucency * max(-facing, 0);
#ifdef SHADOWS
    if (radiance != vec3(0))
        radiance *= sunlit(position, sign(facing) * surface.geometric_normal);
#endif
    return lighting.sunlight * radiance;
}

// What far things fade into.
vec3 air_radiance(vec3 ray)
{
#ifdef PANORAMA
    return environment_layer(square_point(ray), 1);
#else
    return sky_radiance(ray);
#endif
}

// As seen through the air. `ambient_occlusion` is the share of the environment that reaches it.
Lit light(Surface surface, vec3 position, float ambient_occlusion)
{
    vec3 ray = view_ray(position);
    Brdf brdf = brdf_of(surface, -ray);
    vec3 radiance = brdf.emissive + sunlight(brdf, surface, position) +
                    environment_light(brdf, position) * (surface.occlusion * ambient_occlusion);
#ifdef LIGHTS
    radiance += punctual_light(brdf, position);
#endif
    if (lighting.haze_density > 0) // what shows through has its own haze already
        radiance = mix(radiance, air_radiance(ray) * (1 - brdf.transmittance), haze(length(position)));
    return Lit(radiance, brdf.transmittance);
}
