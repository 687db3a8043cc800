// Morph targets, then the skin, in the order that glTF gives.
#include "animation/keys.glsl"

layout(std430) readonly buffer Rigs { GpuRig rigs[]; };
layout(std430) readonly buffer Skin { GpuInfluence influences[]; };

vec3 turn_normal(mat3 m, vec3 normal);

vec3 key_vector(uint offset)
{
    return vec3(key_float(offset), key_float(offset + 1), key_float(offset + 2));
}

void morph(GpuRig rig, uint vertex, float key, inout Corner corner)
{
    for (uint target = 0; target < rig.target_count; target++) {
        float weight = mix(key_float(rig.weights + uint(key) * rig.weight_count + target),
                           key_float(rig.weights + uint(ceil(key)) * rig.weight_count + target),
                           fract(key));
        if (weight == 0)
            continue;
        uint delta = rig.deltas + 6 * (target * rig.vertex_count + vertex);
        corner.position += weight * key_vector(delta);
        corner.normal.xyz += weight * key_vector(delta + 3);
    }
}

void skin(GpuRig rig, uint vertex, float key, inout Corner corner)
{
    mat3x4 rows = mat3x4(0);
    for (uint i = 0; i < rig.influence_count; i++) {
        GpuInfluence influence = influences[rig.first_influence + vertex * rig.influence_count + i];
        if (influence.weight > 0)
            rows += influence.weight * joint_at(rig.joints, rig.joint_count, influence.joint, key);
    }
    corner.position = vec4(corner.position, 1) * rows;
    corner.normal.xyz = turn_normal(transpose(mat3(rows)), corner.normal.xyz);
}

void deform(GpuObject object, uint vertex, inout Corner corner)
{
    GpuRig rig = rigs[object.model];
    vertex -= rig.first_vertex;
    if (vertex >= rig.vertex_count) // the back of a double-sided mesh moves with its front
        vertex -= rig.vertex_count;
    morph(rig, vertex, object.key, corner);
    if (rig.joint_count > 0)
        skin(rig, vertex, object.key, corner);
}
