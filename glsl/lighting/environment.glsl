// The light of the sky or the panorama, as filter_environment.comp leaves it.
#include "lighting/octahedron.glsl"

layout(binding = TEXTURE_ENVIRONMENT) uniform sampler2DArray environment;

vec3 environment_layer(vec2 point, uint layer)
{
    vec2 texel = 0.5 + point * (layer_size(layer) - 1);
    return textureLod(environment, vec3(texel / lighting.environment_size, layer), 0).rgb;
}

vec3 diffuse_environment(vec3 normal)
{
    return environment_layer(square_point(normal), ENVIRONMENT_LAYERS - 1);
}

// A rough surface's lobe leans towards its normal (Lagarde and de Rousiers, 2014).
vec3 mirrored_environment(vec3 ray, vec3 normal, float roughness)
{
    float alpha = roughness * roughness;
    float lean = (1 - alpha) * (sqrt(max(1 - alpha, 0)) + alpha);
    vec2 point = square_point(mix(normal, reflect(ray, normal), lean));
    float layer = roughness * (ENVIRONMENT_LAYERS - 1);
    uint sharper = min(uint(layer), ENVIRONMENT_LAYERS - 2u);
    return mix(environment_layer(point, sharper), environment_layer(point, sharper + 1), layer - sharper);
}
