// Fills the pixels that nothing was drawn on. That takes the place of a clear and of a sky draw.
#include "shading/pixel.glsl"

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = TEXTURE_DEPTH) uniform sampler2D depth;

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (is_in_picture(pixel) && texelFetch(depth, pixel, 0).r == 0)
        imageStore(colors, pixel, background(pixel));
}
