// Picks a crack-free set of a hierarchy's clusters. A page's clusters were simplified together, and
// its node has the error of that. A cluster is drawn if its page's error is too large, unless the
// same is true of its source, the page that it was made from, and that page is resident.
#include "clusters/instances.glsl"
#include "core/tolerance.glsl"

layout(std430) readonly buffer Nodes { GpuNode nodes[]; };

// A large sphere beside the eye reaches a depth of 0, but none of it that is in view does: a point
// at some distance has the least depth in a corner of the screen.
float allowed_in_view(vec3 center, float radius)
{
    mat4 rows = transpose(view.to_clip);
    precise float corner = inversesqrt(1 + 1 / exact_dot(rows[0].xyz, rows[0].xyz) + 1 / exact_dot(rows[1].xyz, rows[1].xyz));
    precise float allowed = view.lod_slope * corner * (sqrt(exact_dot(center, center)) - radius);
    return max(allowed, allowed_error(center, radius));
}

// Whether the simplification of all that is below the node is good enough.
bool is_acceptable(GpuObject object, GpuNode node)
{
    if (node.error >= NEVER_ACCEPTABLE)
        return false;
    // A sphere may stick out of the object's own. With this floor, no part of the cut is finer than
    // the object's batch.
    GpuModel model = models[object.model];
    precise float model_radius = model.radius * object.scale;
    float everywhere = allowed_error(place(object, model.center, view.eye), model_radius);

    precise float radius = node.sphere.w * object.scale, error = node.error * object.scale;
    return error < max(allowed_in_view(place(object, node.sphere.xyz, view.eye), radius), everywhere);
}

// Asks for a page, or for it to stay.
void want_page(uint node)
{
    uint bit = 1u << node % 32;
    if ((wanted_pages[node / 32] & bit) == 0)
        atomicOr(wanted_pages[node / 32], bit);
}
