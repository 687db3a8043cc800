#include "core/scene.glsl"

// False if the sphere lies wholly outside one of the six view.planes. A plane's xyz is a unit
// normal that points inwards, and w its offset. Planes and centre are relative to the eye.
bool in_frustum(vec3 center, float radius)
{
    for (int i = 0; i < 6; i++) {
        precise float height = exact_dot(view.planes[i].xyz, center) + view.planes[i].w;
        if (height < -radius)
            return false;
    }
    return true;
}
