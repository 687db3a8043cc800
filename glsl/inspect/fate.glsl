// Puts an object to the culling passes' own tests, and gives the first that it fails.
#include "core/distance.glsl"
#include "core/frustum.glsl"
#include "shared/inspect.h"
#ifdef OCCLUSION
#include "occlusion/occluded.glsl"
#endif

uint fate_of(GpuObject object)
{
    vec3 center = place(object, models[object.model].center, view.eye);
    precise float radius = models[object.model].radius * object.scale;
    if (object.material == NO_MATERIAL || !in_frustum(center, radius))
        return FATE_OUTSIDE_FRUSTUM;
    if (!in_range(center, radius))
        return FATE_TOO_FAR;
#ifdef OCCLUSION
    if (is_occluded(object))
        return FATE_OCCLUDED;
#endif
    return FATE_DRAWN;
}
