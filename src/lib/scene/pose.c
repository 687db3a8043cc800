#include "lib/scene/pose.h"

#include "base/memory.h"

static void morph(const Mesh *mesh, const Clip *clip, float key, vec3s *positions)
{
    const size_t count = count_of(mesh->vertices);
    for (uint32_t target = 0; target < mesh->target_count; target++) {
        const float weight = clip_weight(clip, key, target);
        for (size_t i = 0; i < count && weight != 0; i++)
            positions[i] =
                v3_along(positions[i], mesh->deltas[target * count + i].position, weight);
    }
}

static void bend(const Mesh *mesh, const Clip *clip, float key, vec3s *positions)
{
    Transform *joints = allocate(clip->joint_count, sizeof *joints);
    for (uint32_t i = 0; i < clip->joint_count; i++)
        joints[i] = clip_joint(clip, key, i);
    for (uint32_t i = 0; i < count_of(mesh->vertices); i++) {
        const Influence *influence = &mesh->skin[i];
        vec3s sum = v3(0, 0, 0);
        for (int k = 0; k < 4; k++)
            if (influence->weights[k] != 0)
                sum = v3_along(sum, transform_point(&joints[influence->joints[k]], positions[i]),
                               influence->weights[k]);
        positions[i] = sum;
    }
    free(joints);
}

vec3s *pose_positions(const Mesh *mesh, const Clip *clip, float key)
{
    vec3s *positions = allocate(count_of(mesh->vertices), sizeof *positions);
    for (uint32_t i = 0; i < count_of(mesh->vertices); i++)
        positions[i] = mesh->vertices[i].position;
    morph(mesh, clip, key, positions);
    if (mesh->skin)
        bend(mesh, clip, key, positions);
    return positions;
}
