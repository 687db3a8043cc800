// A triangle's pixels, by edge functions on the hardware's own grid (Pineda, 1988).
#include "raster/snap.glsl"

// The includer defines it. `weights` are the corners', on the screen. It returns false to stop.
bool draw_pixel(ivec2 pixel, float depth, vec3 weights, mat2x3 weight_slopes);

// Each edge lies opposite its corner. Their functions count in steps of a pixel times a subpixel.
struct Raster {
    ivec2 first, size; // the pixels of its box that are on the screen; none if it faces away
    ivec3 edges;       // at the first pixel, rounded down so that none is negative inside
    ivec3 right, up;   // their change from one pixel to the next
    vec3 rest;         // what was rounded away
    vec3 depths;       // at the first corner, and the rise to each of the others
    float inverse_area;
};

Raster set_up_raster(mat3x4 clip, bool double_sided)
{
    ivec2 a = snapped(clip[0]), b = snapped(clip[1]), c = snapped(clip[2]);
    Raster r;
    r.first = max(min(a, min(b, c)) + SUBPIXELS / 2 - 1 >> SUBPIXEL_BITS, 0);
    r.size = max(min(max(a, max(b, c)) + SUBPIXELS / 2 >> SUBPIXEL_BITS, ivec2(view.size)) - r.first, 0);

    // The products would pass 32 bits, so x is split into whole pixels and subpixels.
    ivec2 origin = r.first * SUBPIXELS + SUBPIXELS / 2;
    ivec3 x = ivec3(a.x, b.x, c.x) - origin.x, y = ivec3(a.y, b.y, c.y) - origin.y;
    ivec3 whole = x >> SUBPIXEL_BITS, part = x & SUBPIXELS - 1;
    ivec3 coarse = whole.yzx * y.zxy - whole.zxy * y.yzx, fine = part.yzx * y.zxy - part.zxy * y.yzx;
    int fine_area = fine.x + fine.y + fine.z;
    float area = float(coarse.x + coarse.y + coarse.z + (fine_area >> SUBPIXEL_BITS)) +
                 float(fine_area & SUBPIXELS - 1) / SUBPIXELS;
    if (area == 0 || (area < 0 && !double_sided))
        r.size = ivec2(0);
    int side = area < 0 ? -1 : 1;
    r.right = side * (y.yzx - y.zxy);
    r.up = side * (x.zxy - x.yzx);

    // The fill rule: a centre exactly on an edge belongs to the triangle on its right, or above it.
    ivec3 least = ivec3(lessThanEqual(2 * r.right + sign(r.up), ivec3(0)));
    ivec3 carried = side * fine - least >> SUBPIXEL_BITS;
    r.edges = side * coarse + carried;
    r.rest = vec3(side * fine - carried * SUBPIXELS) / SUBPIXELS;
    r.inverse_area = 1 / abs(area);
    r.depths = vec3(to_screen(clip[0]).z, to_screen(clip[1]).z, to_screen(clip[2]).z);
    r.depths.yz -= r.depths.x;
    return r;
}

// For a pixel of its box, counted from the first. False if draw_pixel() says to stop.
bool rasterise_pixel(Raster r, ivec2 offset)
{
    ivec3 edges = r.edges + r.right * offset.x + r.up * offset.y;
    if ((edges.x | edges.y | edges.z) < 0)
        return true;
    precise vec3 weights = (vec3(edges) + r.rest) * r.inverse_area;
    precise float depth = r.depths.x + (r.depths.y * weights.y + r.depths.z * weights.z);
    return draw_pixel(r.first + offset, depth, weights, mat2x3(r.right, r.up) * r.inverse_area);
}

// All of a small triangle, with one invocation. False if draw_pixel() stopped it.
bool rasterise(Raster r)
{
    for (ivec2 offset = ivec2(0); offset.y < r.size.y && r.size.x > 0;) {
        if (!rasterise_pixel(r, offset))
            return false;
        offset = offset.x + 1 < r.size.x ? offset + ivec2(1, 0) : ivec2(0, offset.y + 1);
    }
    return true;
}
