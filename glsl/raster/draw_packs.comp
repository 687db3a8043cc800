// The compute rasteriser's larger triangles.
#include "raster/draw_pack.glsl"
#include "raster/draw_visibility.glsl"

void main()
{
    draw_pack();
}
