#include "core/scene.glsl"

// Whether any of the sphere is within view.max_distance. The centre is relative to the eye.
bool in_range(vec3 center, float radius)
{
    // Squares, because GLSL does not promise how a square root rounds.
    precise float reach = view.max_distance + radius;
    precise float reach_squared = reach * reach;
    return exact_dot(center, center) <= reach_squared;
}
