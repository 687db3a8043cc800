// Draws a small triangle with one invocation, by edge functions on the hardware's own grid
// (Pineda, 1988).
#include "raster/snap.glsl"

// In pixels. It also keeps the edge functions within 32 bits.
const float LARGEST_SIDE = 32;

// The includer defines it. `weights` are the corners', on the screen. It returns false to stop.
bool draw_pixel(ivec2 pixel, float depth, vec3 weights, mat2x3 weight_slopes);

// False if draw_pixel() stopped it.
bool rasterise(mat3x4 clip, bool double_sided)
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
    if (area == 0 || (area < 0 && !double_sided))
        return true;
    int side = sign(area);
    row *= side;
    right *= side;
    up *= side;
    area *= side;

    // The fill rule: a centre exactly on an edge belongs to the triangle on its right, or above it.
    ivec3 least = ivec3(lessThanEqual(2 * right + sign(up), ivec3(0)));
    vec3 depths = vec3(to_screen(clip[0]).z, to_screen(clip[1]).z, to_screen(clip[2]).z);
    precise vec2 slopes = (depths.yz - depths.x) / area;
    mat2x3 weight_slopes = mat2x3(right, up) * (float(SUBPIXELS) / area);

    for (int py = first.y; py < end.y; py++, row += up * SUBPIXELS) {
        ivec3 edges = row;
        for (int px = first.x; px < end.x; px++, edges += right * SUBPIXELS) {
            precise float depth = depths.x + (slopes.x * edges.y + slopes.y * edges.z);
            if (all(greaterThanEqual(edges, least)) &&
                !draw_pixel(ivec2(px, py), depth, vec3(edges) / area, weight_slopes))
                return false;
        }
    }
    return true;
}
