// The equirectangular image that stands in for the sky.
#ifdef PANORAMA
layout(binding = TEXTURE_PANORAMA) uniform sampler2D panorama;

// The mean radiance over a solid angle about the ray.
vec3 panorama_radiance(vec3 ray, float solid_angle)
{
    const float TURN = 6.2831853;
    vec2 size = textureSize(panorama, 0);
    float texels = solid_angle * size.x * size.y / (0.5 * TURN * TURN);
    vec2 uv = vec2(atan(ray.z, ray.x == 0 ? 1e-20 : ray.x), 2 * atan(length(ray.xz), ray.y)) / TURN;
    return textureLod(panorama, uv + vec2(0.5, 0), 0.5 * log2(max(texels, 1))).rgb;
}
#endif
