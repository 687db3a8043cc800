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
    vec3 low, high;
    vec3 normal; // of its plane on the screen; z is twice its area, positive for a front face
    bool on_screen; // all of it, so that the hardware draws these very vertices
};

Triangle screen_triangle(mat3x4 clip)
{
    vec3 a = to_screen(clip[0]), b = to_screen(clip[1]), c = to_screen(clip[2]);
    vec3 low = min(a, min(b, c)), high = max(a, max(b, c));
    bool on_screen = all(greaterThan(low, vec3(0))) && all(lessThan(high.xy, view.size));
    return Triangle(low, high, cross(b - a, c - a), on_screen);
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
