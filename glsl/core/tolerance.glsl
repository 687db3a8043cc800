#include "core/scene.glsl"

// The largest error, in world units, that stays under --lod-error pixels anywhere in the sphere.
// Size on screen falls with depth along the view's axis, not with distance.
float allowed_error(vec3 center, float radius)
{
    precise float nearest_depth = exact_dot(view.forward, center) - radius;
    precise float allowed = view.lod_slope * max(nearest_depth, 0) + view.lod_floor;
    return allowed;
}
