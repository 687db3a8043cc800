#include "lib/layout/bounds.h"

#include "base/memory.h"

// Rounding grows with the coordinates, not with the size of the box.
static float slack(Box box)
{
    return 0x1p-19f *
           glms_vec3_max(glms_vec3_maxv(glms_vec3_abs(box.low), glms_vec3_abs(box.high)));
}

static float length(vec3s v)
{
    return hypotf(hypotf(v.x, v.y), v.z);
}

Bounds bounds_of_box(Box box)
{
    if (box_is_empty(box))
        return (Bounds){.stretch = 1};
    const vec3s extent = glms_vec3_adds(box_extent(box), slack(box));
    return (Bounds){box_center(box), extent, length(extent), 1};
}

Confines confines_of(const Mesh *mesh)
{
    Box box = box_empty();
    for (uint32_t i = 0; i < count_of(mesh->indices); i++)
        box = box_with(box, mesh->vertices[mesh->indices[i]].position);

    const vec3s center = box_center(box);
    float farthest_squared = 0;
    for (uint32_t i = 0; i < count_of(mesh->indices); i++) {
        const vec3s position = mesh->vertices[mesh->indices[i]].position;
        farthest_squared = MAX(farthest_squared, glms_vec3_distance2(position, center));
    }
    // A coarse level of a ball covers as many pixels only if its corners stick out of the ball.
    const bool has_levels = count_of(mesh->indices) > 3 * MAX_UNSIMPLIFIED;
    const float least = has_levels ? 0.66f * glms_vec3_norm(box_extent(box)) : 0;
    return (Confines){box, MAX(sqrtf(farthest_squared), least)};
}

Bounds bounds_of_mesh(const Mesh *mesh)
{
    const Confines exact = confines_of(mesh);
    Bounds bounds = bounds_of_box(exact.box);
    if (isnormal(exact.radius * exact.radius)) // else the box's own sphere stands
        bounds.radius = exact.radius + 2 * slack(exact.box);
    return bounds;
}
