// What the compute rasteriser has drawn. A pixel is its depth above the number of its triangle, so
// one atomicMax is the depth test and the write.
#include "core/scene.glsl"

layout(std430) buffer Visibility { uint64_t visibility[]; };

uint pixel_index(ivec2 pixel)
{
    return pixel.y * uint(view.size.x) + pixel.x;
}
