// One triangle on the screen, and whether it can cover a pixel's centre.
#include "draw/corner.glsl"
#include "occlusion/is_hidden.glsl"

bool is_projectable(mat3x4 clip)
{
#ifdef CASTERS // a shadow map has no perspective, and clamps depth where a picture clips it
    return true;
#endif
    mat4x3 rows = transpose(clip);
    return all(greaterThan(rows[3], vec3(0))) && all(lessThan(rows[2], rows[3]));
}

struct Triangle {
    vec3 x, y; // of its corners
    vec3 low, high;
    vec3 normal; // of its plane on the screen; z is twice its area, positive for a front face
    bool on_screen; // all of it, so that the hardware draws these very vertices
};

Triangle screen_triangle(mat3x4 clip)
{
    vec3 a = to_screen(clip[0]), b = to_screen(clip[1]), c = to_screen(clip[2]);
    vec3 low = min(a, min(b, c)), high = max(a, max(b, c));
    bool on_screen = all(greaterThan(low, vec3(0))) && all(lessThan(high.xy, view.size));
    return Triangle(vec3(a.x, b.x, c.x), vec3(a.y, b.y, c.y), low, high, cross(b - a, c - a), on_screen);
}

// Some rasterisers carry its plane to the snapped edges, a little nearer than any vertex. If it is
// thinner than rounding, that plane can be anywhere.
ScreenBox box_of(Triangle triangle)
{
    vec3 tilt = abs(triangle.normal), size = triangle.high - triangle.low;
    bool has_plane = tilt.z > view.snap / 32 * (size.x + size.y);
    float overshoot = has_plane ? 2 * view.snap * (tilt.x + tilt.y) / tilt.z : 1;
    return screen_box(triangle.low.xy, triangle.high.xy, triangle.high.z + overshoot);
}

// Even after each vertex has moved by view.snap.
bool faces_away(Triangle triangle)
{
#ifdef CASTERS // either side casts a shadow
    return false;
#endif
    vec2 size = triangle.high.xy - triangle.low.xy + 2 * view.snap;
    return triangle.on_screen && triangle.normal.z < -2 * view.snap * (size.x + size.y);
}

// Whether a triangle whose box holds only a few pixels' centres passes them all by, even after each
// vertex has moved by view.snap. Most triangles smaller than a pixel do.
bool misses_its_pixels(Triangle triangle)
{
    ScreenBox box = box_of(triangle);
    ivec2 size = box.last - box.first + 1;
    if (!triangle.on_screen || size.x * size.y > 8)
        return false;
    vec3 margin = 2 * view.snap * (abs(triangle.x.yzx - triangle.x.zxy) + abs(triangle.y.yzx - triangle.y.zxy) + 2 * view.snap);
    for (int row = box.first.y; row <= box.last.y; row++)
        for (int column = box.first.x; column <= box.last.x; column++) {
            vec3 x = triangle.x - (column + 0.5), y = triangle.y - (row + 0.5);
            vec3 edges = x.yzx * y.zxy - x.zxy * y.yzx;
            if (all(greaterThanEqual(edges, -margin)) || all(lessThanEqual(edges, margin)))
                return false;
        }
    return true;
}

// Against the picture that the pyramid holds. Where that has no pixel to go by, it is not.
bool triangle_is_occluded(mat3 placed)
{
    mat3x4 clip;
    for (int i = 0; i < 3; i++)
        clip[i] = project_with(pyramid_view.to_clip, placed[i] + (view.eye - pyramid_view.eye));
    if (!is_projectable(clip))
        return false;
    ScreenBox box = box_of(screen_triangle(clip));
    return !covers_no_pixel(box) && is_hidden(in_texels(box));
}
