// A field of far objects has several small triangles at each pixel, which the last frame's depth
// is too coarse to tell apart. So this frame's small opaque triangles first leave their depths in a
// buffer, and the hardware then gets only those that may win a pixel.
#include "clusters/triangle.glsl"

#ifdef OCCLUDERS
const int MOST_TESTED_PIXELS = 64; // in the box of a small triangle

// For each pixel, the bits of a depth that the picture will reach or pass.
layout(std430) buffer Visibility { uint occluders[]; };

uint occluder_index(ivec2 pixel)
{
    return pixel.y * uint(view.size.x) + pixel.x;
}
#else
const int MOST_TESTED_PIXELS = 8;
#endif

bool is_small(Triangle triangle)
{
    return triangle.on_screen && pixels_in(box_of(triangle)) <= MOST_TESTED_PIXELS;
}

// Whether a small triangle passes all pixels' centres by, or lies behind an occluder at them, even
// after each vertex has moved by view.snap. Most triangles smaller than a pixel do.
bool wins_no_pixel(Triangle triangle)
{
    ScreenBox box = box_of(triangle);
    vec3 margins = edge_margins(triangle);
    for (ivec2 pixel = box.first; pixel.y <= box.last.y; pixel = next_pixel(box, pixel)) {
        vec3 edges = edges_at(triangle, pixel);
        if (!all(greaterThanEqual(edges, -margins)) && !all(lessThanEqual(edges, margins)))
            continue;
#ifdef OCCLUDERS
        float nearest = (depth_at(triangle, pixel) + overshoot_of(triangle)) * DEPTH_SLACK;
        if (nearest < uintBitsToFloat(occluders[occluder_index(pixel)]))
            continue;
#endif
        return false;
    }
    return true;
}
