// The picture, for compute shaders that write it: radiance, or the bytes of a view of data.
#include "picture/picture.glsl"
#include "shading/clouds.glsl"

#ifdef SHOW_SHADED
layout(rgba16f, binding = IMAGE_COLOR) uniform image2D colors;
#else
layout(rgba8, binding = IMAGE_COLOR) uniform image2D colors;
#endif

vec4 background(ivec2 pixel)
{
#ifdef SHOW_SHADED
    return exposed(backdrop(ray_through(pixel)));
#else
    return vec4(0, 0, 0, 1);
#endif
}
