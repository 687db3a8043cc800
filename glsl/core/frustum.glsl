#include "core/scene.glsl"

// Whether any of the sphere may be inside all six of view.planes. The centre is relative to the eye.
bool in_frustum(vec3 center, float radius)
{
    for (int i = 0; i < 6; i++) {
        precise float height = exact_dot(view.planes[i].xyz, center) + view.planes[i].w;
        if (height < -radius)
            return false;
    }
    return true;
}
