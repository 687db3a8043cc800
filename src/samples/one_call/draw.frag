// Step 3, continued: one shader serves every material, by reading the material table.
in Surface { vec3 from_eye; vec2 uv; flat float sunlight; flat uint material; } surface;
layout(location = 0) out vec4 pixel;
layout(binding = 0) uniform sampler2DArray texture_array;

const vec3 SUNLIGHT = vec3(2.9, 2.1, 1.3), SKYLIGHT = vec3(0.36, 0.48, 0.74);

vec3 sky(vec3 direction)
{
    float glow = pow(max(dot(direction, sun.xyz), 0.0), 3.0);
    vec3 horizon = mix(vec3(0.85, 0.95, 1.15), vec3(2.6, 1.6, 0.8), glow);
    return mix(vec3(0.06, 0.26, 0.85), horizon, exp(-7.0 * max(direction.y, 0.0)));
}

void main()
{
    Material material = materials[surface.material];
#ifdef BINDLESS
    // A handle must be the same throughout a command ("dynamically uniform"). NVIDIA forgives one
    // that varies by instance, and AMD does not. That is why a batch has a single material.
    vec3 albedo = texture(sampler2D(material.handle), surface.uv).rgb;
#else
    vec3 albedo = texture(texture_array, vec3(surface.uv, surface.material)).rgb;
#endif

    // The rest is ordinary shading: flat faces, sun and sky, a reflection, haze and a tone curve.
    vec3 view = normalize(surface.from_eye);
    vec3 normal = normalize(cross(dFdx(surface.from_eye), dFdy(surface.from_eye)));
    normal = faceforward(normal, view, normal);
    float sunlit = surface.sunlight * max(dot(normal, sun.xyz), 0.0);
    vec3 color = albedo * (SUNLIGHT * sunlit + SKYLIGHT * (0.75 + 0.25 * normal.y) + material.glow);
    float fresnel = pow(max(1.0 - abs(dot(normal, view)), 0.0), 5.0);
    color = mix(color, sky(reflect(view, normal)), material.gloss * fresnel);
    color = mix(sky(view), color, exp(-pow(length(surface.from_eye) / 560.0, 2.5)));
    pixel = vec4(pow(1.0 - exp(-1.3 * color), vec3(1.0 / 2.2)), 1);
}
