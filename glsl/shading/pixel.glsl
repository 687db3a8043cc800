// For compute shaders that write the picture. Images cannot be sRGB, so they encode it themselves.
#include "core/scene.glsl"
#include "shading/clouds.glsl"

layout(rgba8, binding = IMAGE_COLOR) uniform writeonly image2D picture;

void store_pixel(ivec2 pixel, vec4 color)
{
#ifdef SHOW_SHADED
    vec3 c = color.rgb;
    color.rgb = mix(1.055 * pow(c, vec3(1 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308)));
#endif
    imageStore(picture, pixel, color);
}

// The direction in which a pixel looks.
vec3 ray_through(ivec2 pixel)
{
    vec2 ndc = (vec2(pixel) + 0.5) / view.size * 2 - 1;
    mat4 rows = transpose(view.to_clip);
    if (rows[3].xyz == vec3(0)) // orthographic
        return view.forward;
    return normalize(view.forward + rows[0].xyz * (ndc.x / dot(rows[0], rows[0])) +
                     rows[1].xyz * (ndc.y / dot(rows[1], rows[1])));
}

vec4 background(ivec2 pixel)
{
#ifdef SHOW_SHADED
    return vec4(tone_map(backdrop(ray_through(pixel))), 1);
#else
    return vec4(0, 0, 0, 1);
#endif
}
