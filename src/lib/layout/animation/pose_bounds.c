#include "lib/layout/animation/pose_bounds.h"

#include "base/memory.h"

void pose_bounds_build(PoseBounds *bounds, const Mesh *mesh, uint32_t joint_count)
{
    pose_bounds_free(bounds);
    if (!mesh_deforms(mesh))
        return;
    bounds->box = mesh_box(mesh);
    reserve_more(bounds->joint_boxes, joint_count);
    reserve_more(bounds->target_reaches, mesh->target_count);
    for (uint32_t i = 0; i < joint_count; i++)
        arrput(bounds->joint_boxes, box_empty());
    for (uint32_t i = 0; i < mesh->target_count; i++)
        arrput(bounds->target_reaches, 0);
    for (uint32_t vertex = 0; vertex < count_of(mesh->vertices); vertex++) {
        for (uint32_t i = 0; i < mesh->influence_count; i++) {
            const Influence influence = mesh_influences(mesh, vertex)[i];
            Box *box = &bounds->joint_boxes[influence.joint];
            if (influence.weight > 0)
                *box = box_with(*box, mesh->vertices[vertex].position);
        }
        for (uint32_t i = 0; i < mesh->target_count; i++)
            bounds->target_reaches[i] = fmaxf(
                bounds->target_reaches[i], glms_vec3_norm(mesh_deltas(mesh, vertex)[i].position));
    }
}

void pose_bounds_free(PoseBounds *bounds)
{
    arrfree(bounds->joint_boxes);
    arrfree(bounds->target_reaches);
}

static Box widened(Box box, float reach)
{
    return (Box){glms_vec3_subs(box.low, reach), glms_vec3_adds(box.high, reach)};
}

Box pose_box(const PoseBounds *bounds, const Transform *joints, const float *weights)
{
    float reach = 0;
    for (uint32_t i = 0; weights && i < count_of(bounds->target_reaches); i++)
        reach += fabsf(weights[i]) * bounds->target_reaches[i];
    if (!joints || count_of(bounds->joint_boxes) == 0)
        return widened(bounds->box, reach);
    Box box = box_empty();
    for (uint32_t i = 0; i < count_of(bounds->joint_boxes); i++)
        if (!box_is_empty(bounds->joint_boxes[i]))
            box = box_union(box, transform_box(&joints[i], widened(bounds->joint_boxes[i], reach)));
    return box;
}
