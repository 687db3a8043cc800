#include "core/scene.glsl"

// Whether any of the sphere is within view.max_distance. The centre is relative to the eye.
bool in_range(vec3 center, float radius)
{
    return length(center) - radius < view.max_distance;
}
