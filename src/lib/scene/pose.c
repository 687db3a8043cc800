#include "lib/scene/pose.h"

static Pose pose_at(const Clip *clip, float key)
{
    Pose pose = {0};
    for (uint32_t i = 0; i < clip->joint_count; i++)
        arrput(pose.joints, clip_joint(clip, key, i));
    for (uint32_t i = 0; i < clip->weight_count; i++)
        arrput(pose.weights, clip_weight(clip, key, i));
    return pose;
}

static void pose_free(Pose *pose)
{
    arrfree(pose->joints);
    arrfree(pose->weights);
}

Pose *pose_samples(const Scene *scene, uint32_t clip, uint32_t most)
{
    const Clip *source = &scene->clips[clip];
    const uint32_t keys = count_of(source->times), count = MIN(most - 1, keys);
    Pose *poses = NULL;
    arrput(poses, pose_at(source, clip_rest_key(source, 0)));
    for (uint32_t i = 0; i < count; i++)
        arrput(poses, pose_at(source, (float)i * (float)(keys - 1) / (float)MAX(count - 1, 1)));
    return poses;
}

void poses_free(Pose *poses)
{
    for (uint32_t i = 0; i < count_of(poses); i++)
        pose_free(&poses[i]);
    arrfree(poses);
}

static Transform blend_joints(const Mesh *mesh, const Pose *pose, uint32_t vertex)
{
    const Influence *influences = mesh_influences(mesh, vertex);
    Transform sum = {0};
    for (uint32_t i = 0; i < mesh->influence_count && influences[i].weight > 0; i++)
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 4; column++)
                sum.rows[row][column] +=
                    influences[i].weight * pose->joints[influences[i].joint].rows[row][column];
    return sum;
}

void pose_vertices(const Mesh *mesh, const Pose *pose, vec3s *positions, vec3s *normals)
{
    for (uint32_t i = 0; i < count_of(mesh->vertices); i++) {
        vec3s position = mesh->vertices[i].position, normal = mesh->vertices[i].normal;
        for (uint32_t target = 0; target < mesh->target_count; target++) {
            const MorphDelta *delta = &mesh_deltas(mesh, i)[target];
            position = v3_along(position, delta->position, pose->weights[target]);
            normal = v3_along(normal, delta->normal, pose->weights[target]);
        }
        const Transform skin = mesh->skin ? blend_joints(mesh, pose, i) : transform_identity();
        positions[i] = transform_point(&skin, position);
        if (normals)
            normals[i] = transform_normal(&skin, normal);
    }
}

vec3s *pose_positions(const Mesh *mesh, const Clip *clip, float key)
{
    vec3s *positions = allocate(count_of(mesh->vertices), sizeof *positions);
    Pose pose = mesh_deforms(mesh) ? pose_at(clip, key) : (Pose){0};
    pose_vertices(mesh, &pose, positions, NULL);
    pose_free(&pose);
    return positions;
}
