#include "core/scene.glsl"

// False if the sphere lies wholly outside one of the six view.planes. A plane's xyz is a unit normal
// that points inwards, and w its offset. Planes and centre are relative to the eye.
bool in_frustum(vec3 center, float radius)
{
    float lowest = 1e30;
    for (int i = 5; i >= 0; i--)
        lowest = min(lowest, dot(view.planes[i], vec4(center, 1)));
    return lowest + radius > 0;
}
