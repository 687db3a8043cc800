// The surfaces that shadows can be seen on: at each pixel the opaque one, and the see-through ones.
#include "picture/picture.glsl"

layout(binding = TEXTURE_DEPTH) uniform sampler2D depths;
#ifdef SEE_THROUGH
#include "blend/layer_depths.glsl"
#endif

// From 0 up, until it gives a negative number. The first is 0 where the pixel shows the sky.
float receiver_depth(ivec2 pixel, uint index)
{
    if (index == 0)
        return texelFetch(depths, pixel, 0).r;
#ifdef SEE_THROUGH
    uint bits = index <= picture.layer_count ? layer_depth(pixel, index - 1) : 0;
    if (bits != 0)
        return uintBitsToFloat(bits);
#endif
    return -1;
}
