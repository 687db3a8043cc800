// Picks a crack-free set of a hierarchy's clusters, each judged alone. Clusters that must change
// together share their deviations, and so reach the same answer.
#include "core/tolerance.glsl"
#include "shared/clusters.h"

layout(std430) readonly buffer Deviations { GpuDeviations deviations[]; };

// A large sphere beside the eye reaches a depth of 0, but none of it that is in view does: a point
// at some distance has the least depth in a corner of the screen.
float allowed_in_view(vec3 center, float radius)
{
    mat4 rows = transpose(view.to_clip);
    precise float corner = inversesqrt(1 + 1 / exact_dot(rows[0].xyz, rows[0].xyz) + 1 / exact_dot(rows[1].xyz, rows[1].xyz));
    precise float allowed = view.lod_slope * corner * (sqrt(exact_dot(center, center)) - radius);
    return max(allowed, allowed_error(center, radius));
}

bool is_acceptable(GpuObject object, vec4 sphere, float error, float allowed_everywhere)
{
    precise float radius = sphere.w * object.scale, scaled_error = error * object.scale;
    float allowed = allowed_in_view(place(object, sphere.xyz, view.eye), radius);
    return error == 0 || scaled_error < max(allowed, allowed_everywhere);
}

bool is_in_cut(GpuObject object, uint index)
{
    // A sphere may stick out of the object's own. With this floor, whatever is finer than the
    // object's batch is never in the cut, so the batch's run of clusters can leave it out.
    GpuModel model = models[object.model];
    precise float radius = model.radius * object.scale;
    float everywhere = allowed_error(place(object, model.center, view.eye), radius);

    GpuDeviations both = deviations[index];
    return is_acceptable(object, both.own_sphere, both.own_error, everywhere) &&
           !is_acceptable(object, both.parent_sphere, both.parent_error, everywhere);
}
