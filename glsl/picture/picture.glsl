// For passes over the pixels of the camera's picture.
#include "core/scene.glsl"
#include "shared/picture.h"

layout(std140) uniform PictureBlock { GpuPicture picture; };

bool is_in_picture(ivec2 pixel)
{
    return all(lessThan(uvec2(pixel), uvec2(view.size)));
}

vec4 unproject(ivec2 pixel, float depth)
{
    return picture.from_clip * vec4((vec2(pixel) + 0.5) / view.size * 2 - 1, depth, 1);
}

// Of the surface that a pixel shows at that depth, relative to the eye.
vec3 position_at(ivec2 pixel, float depth)
{
    vec4 position = unproject(pixel, depth);
    return position.xyz / position.w;
}

// The direction in which a pixel looks.
vec3 ray_through(ivec2 pixel)
{
    bool perspective = view.to_clip[3].w == 0;
    return perspective ? normalize(unproject(pixel, 0).xyz) : view.forward;
}

// As the picture holds it. Exposing it first keeps any scene's light within a half float's range.
// Alpha is the share of a colour that is unlit, which is neither exposed nor tone-mapped.
vec4 exposed(vec3 radiance)
{
    return vec4(min(max(radiance * picture.exposure, 0), 60000), 0);
}
