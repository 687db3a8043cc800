// Draws a small triangle with one invocation, by edge functions on the hardware's own grid
// (Pineda, 1988).
#include "clusters/triangle.glsl"
#include "draw/solid.glsl"
#include "raster/interpolate.glsl"
#include "raster/snap.glsl"
#include "raster/visibility.glsl"

// In pixels. It also keeps the edge functions within 32 bits.
const float LARGEST_SIDE = 32;

bool suits_compute(Triangle triangle)
{
    return triangle.on_screen && all(lessThan(triangle.high.xy - triangle.low.xy, vec2(LARGEST_SIDE)));
}

void draw_pixel(Corners corners, ivec2 pixel, float depth, uint number)
{
    uint64_t value = packUint2x32(uvec2(number, floatBitsToUint(depth)));
#if defined(ALPHA_MASKS) || defined(SEE_THROUGH)
    // A work group has one object, so the material is uniform.
    if (has_holes(corners.material) &&
        (value < visibility[pixel_index(pixel)] || !is_solid(fragment_at(corners, pixel), pixel)))
        return;
#endif
    atomicMax(visibility[pixel_index(pixel)], value);
}

// `number` finds the triangle again: its task and its place in the cluster.
void rasterise(mat3x4 clip, uint object, uint first_index, uint number)
{
    ivec2 a = snapped(clip[0]), b = snapped(clip[1]), c = snapped(clip[2]);
    ivec2 first = (min(a, min(b, c)) + SUBPIXELS / 2 - 1) / SUBPIXELS;
    ivec2 end = (max(a, max(b, c)) + SUBPIXELS / 2) / SUBPIXELS;

    // Each edge lies opposite its corner. Inside a front face all three functions are positive.
    ivec2 origin = first * SUBPIXELS + SUBPIXELS / 2;
    ivec3 x = ivec3(a.x, b.x, c.x) - origin.x, y = ivec3(a.y, b.y, c.y) - origin.y;
    ivec3 row = x.yzx * y.zxy - x.zxy * y.yzx;
    ivec3 right = y.yzx - y.zxy, up = x.zxy - x.yzx;
    int area = row.x + row.y + row.z;
    if (area <= 0)
        return;

    // The fill rule: a centre exactly on an edge belongs to the triangle on its right, or above it.
    ivec3 least = ivec3(lessThanEqual(2 * right + sign(up), ivec3(0)));
    vec3 depths = vec3(to_screen(clip[0]).z, to_screen(clip[1]).z, to_screen(clip[2]).z);
    vec2 slopes = (depths.yz - depths.x) / area;

    Corners corners = fetch_corners(object, first_index); // only alpha masks read them
    for (int py = first.y; py < end.y; py++, row += up * SUBPIXELS) {
        ivec3 edges = row;
        for (int px = first.x; px < end.x; px++, edges += right * SUBPIXELS)
            if (all(greaterThanEqual(edges, least)))
                draw_pixel(corners, ivec2(px, py), depths.x + dot(slopes, edges.yz), number);
    }
}
