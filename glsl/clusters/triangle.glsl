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
    vec3 x, y, z; // of its corners
    vec3 low, high;
    vec3 normal; // of its plane on the screen; z is twice its area, positive for a front face
    bool on_screen; // all of it, so that the hardware draws these very vertices
};

Triangle screen_triangle(mat3x4 clip)
{
    vec3 a = to_screen(clip[0]), b = to_screen(clip[1]), c = to_screen(clip[2]);
    vec3 low = min(a, min(b, c)), high = max(a, max(b, c));
    bool on_screen = all(greaterThan(low, vec3(0))) && all(lessThan(high.xy, view.size));
    return Triangle(vec3(a.x, b.x, c.x), vec3(a.y, b.y, c.y), vec3(a.z, b.z, c.z), low, high,
                    cross(b - a, c - a), on_screen);
}

// Some rasterisers carry its plane to the snapped edges, a little nearer than any vertex. If it is
// thinner than rounding, that plane can be anywhere.
float overshoot_of(Triangle triangle)
{
    vec3 tilt = abs(triangle.normal), size = triangle.high - triangle.low;
    bool has_plane = tilt.z > view.snap / 32 * (size.x + size.y);
    return has_plane ? 2 * view.snap * (tilt.x + tilt.y) / tilt.z : 1;
}

ScreenBox box_of(Triangle triangle)
{
    return screen_box(triangle.low.xy, triangle.high.xy, triangle.high.z + overshoot_of(triangle));
}

int pixels_in(ScreenBox box)
{
    return (box.last.x - box.first.x + 1) * (box.last.y - box.first.y + 1);
}

// The pixel after this one, row by row.
ivec2 next_pixel(ScreenBox box, ivec2 pixel)
{
    return pixel.x < box.last.x ? pixel + ivec2(1, 0) : ivec2(box.first.x, pixel.y + 1);
}

// The three edge functions at a pixel's centre. Inside a front face all are positive.
vec3 edges_at(Triangle triangle, ivec2 pixel)
{
    vec3 x = triangle.x - (pixel.x + 0.5), y = triangle.y - (pixel.y + 0.5);
    return x.yzx * y.zxy - x.zxy * y.yzx;
}

// More than those can change along the edges, when each vertex moves by view.snap.
vec3 edge_margins(Triangle triangle)
{
    return 2 * view.snap * (abs(triangle.x.yzx - triangle.x.zxy) + abs(triangle.y.yzx - triangle.y.zxy) + 2 * view.snap);
}

// On its plane. The hardware's may differ by overshoot_of() and DEPTH_SLACK.
float depth_at(Triangle triangle, ivec2 pixel)
{
    vec2 from_corner = vec2(pixel) + 0.5 - vec2(triangle.x[0], triangle.y[0]);
    float rise = triangle.normal.z != 0 ? -dot(triangle.normal.xy, from_corner) / triangle.normal.z : 0;
    return clamp(triangle.z[0] + rise, triangle.low.z, triangle.high.z);
}

// 1 for a front face and -1 for a back face, or 0 if moving each vertex by view.snap may turn it.
int certain_side(Triangle triangle)
{
    vec2 size = triangle.high.xy - triangle.low.xy + 2 * view.snap;
    bool is_certain = triangle.on_screen && abs(triangle.normal.z) > 2 * view.snap * (size.x + size.y);
    return is_certain ? int(sign(triangle.normal.z)) : 0;
}

bool faces_away(Triangle triangle)
{
#ifdef CASTERS // either side casts a shadow
    return false;
#endif
    return certain_side(triangle) < 0;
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
