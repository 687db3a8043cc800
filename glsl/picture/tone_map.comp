// From exposed radiance to a colour that a screen can show.
#include "picture/srgb.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = TEXTURE_COLOR) uniform sampler2D radiance;
layout(rgba8, binding = IMAGE_COLOR) uniform writeonly image2D shown;

// Colours up to the knee stay as the material has them. Brighter ones keep their hue, and pale
// towards white.
vec3 tone_map(vec3 color)
{
    const float KNEE = 0.6, ROOM = 1 - KNEE;
    float peak = max(max(color.r, color.g), max(color.b, KNEE));
    float new_peak = 1 - ROOM * ROOM / (peak - KNEE + ROOM);
    float kept = new_peak / peak;
    return mix(color * kept, vec3(new_peak), (1 - kept) * (1 - kept));
}

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(shown))))
        return;
    vec4 color = texelFetch(radiance, pixel, 0); // alpha is the share of it that is unlit
    imageStore(shown, pixel, encode_srgb(mix(tone_map(color.rgb), min(color.rgb, 1), color.a)));
}
