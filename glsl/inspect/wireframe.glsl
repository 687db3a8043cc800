// Part of finish.comp. The edges of the triangle that the visibility buffer holds for each pixel.
#include "raster/interpolate.glsl"

layout(binding = TEXTURE_IDENTITIES) uniform usampler2D identities;

vec3 with_edges(ivec2 pixel, vec3 color)
{
    if (depth_at(pixel) == 0)
        return color;
    mat3 w = weights_at(identified_corners(texelFetch(identities, pixel, 0).xy).clip, pixel);
    vec3 pixels_from_edges = w[0] * inversesqrt(max(w[1] * w[1] + w[2] * w[2], vec3(1e-30)));
    float nearest = min(pixels_from_edges.x, min(pixels_from_edges.y, pixels_from_edges.z));
    float half_width = 0.4 * max(view.size.y / 1080, 1.0);
    return mix(color, from_hex(WIRE_COLOR), clamp(half_width + 0.5 - nearest, 0.0, 1.0));
}
