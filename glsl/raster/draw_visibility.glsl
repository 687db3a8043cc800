// The compute rasteriser's pixel: into the visibility buffer, if it is the nearest so far.
#include "raster/small_triangle.glsl"
#include "raster/visibility.glsl"

bool draw_pixel(ivec2 pixel, float depth, vec3 weights, mat2x3 weight_slopes)
{
    uint64_t value = packUint2x32(uvec2(own.number, floatBitsToUint(depth)));
#if defined(ALPHA_MASKS) || defined(SEE_THROUGH)
    if (own.has_holes &&
        (value < visibility[pixel_index(pixel)] || !is_solid(own_fragment(weights, weight_slopes), pixel)))
        return true;
#endif
    atomicMax(visibility[pixel_index(pixel)], value);
    return true;
}
