// Morph targets, then the skin, in the order that glTF gives.
#include "animation/poses.glsl"
#include "shared/animation.h"

layout(std430) readonly buffer Rigs { uint rigs[]; };

GpuRig rig_of(uint model)
{
    uint at = models[model].rig;
    return GpuRig(rigs[at], rigs[at + 1], rigs[at + 2], rigs[at + 3], rigs[at + 4], rigs[at + 5],
                  rigs[at + 6], rigs[at + 7]);
}

vec3 rig_vector(uint at)
{
    return uintBitsToFloat(uvec3(rigs[at], rigs[at + 1], rigs[at + 2]));
}

void morph(GpuRig rig, uint vertex, uint pose, inout Corner corner)
{
    for (uint target = 0; target < rig.target_count; target++) {
        float weight = poses[pose + rig.weights + target / 4][target % 4];
        if (weight == 0)
            continue;
        uint delta = rig.deltas + rig.delta_size * (target * rig.vertex_count + vertex);
        corner.position += weight * rig_vector(delta);
        corner.normal += weight * rig_vector(delta + 3);
        if (rig.delta_size > 6)
            corner.tangent.xyz += weight * rig_vector(delta + 6);
    }
}

void skin(GpuRig rig, uint vertex, uint pose, inout Corner corner)
{
    mat3x4 rows = mat3x4(0);
    for (uint i = 0; i < rig.influence_count; i++) {
        uint influence = rig.influences + 2 * (vertex * rig.influence_count + i);
        float weight = uintBitsToFloat(rigs[influence + 1]);
        if (weight == 0)
            break;
        rows += weight * joint_rows(pose, rigs[influence]);
    }
    corner.position = vec4(corner.position, 1) * rows;
    corner.normal = turn_normal(transpose(mat3(rows)), corner.normal);
    corner.tangent = turn_tangent(transpose(mat3(rows)), corner.tangent);
}

void deform(GpuObject object, uint vertex, inout Corner corner)
{
    GpuRig rig = rig_of(object.model);
    vertex -= rig.first_vertex;
    morph(rig, vertex, object.pose, corner);
    if (rig.influence_count > 0)
        skin(rig, vertex, object.pose, corner);
}
