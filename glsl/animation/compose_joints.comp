// An invocation per joint of each pose. Each walks up to its root by itself, so one dispatch serves
// a hierarchy of any depth.
#include "animation/rows.glsl"
#include "core/dispatch.glsl"
#include "shared/animation.h"

layout(std430) readonly buffer Joints { GpuJoint joints[]; };
layout(std430) readonly buffer Links { GpuLink links[]; };
layout(std430) readonly buffer Offsets { mat3x4 offsets[]; };
layout(std430) buffer Poses { vec4 poses[]; };

layout(location = 0) uniform uint joint_count;

// The twin of placement_transform in scene/transform.c.
mat3x4 placement_rows(vec3 translation, vec4 q, vec3 scale)
{
    float k = dot(q, q) < 1.17549435e-38 ? 0 : 2 / dot(q, q);
    vec3 x = vec3(1 - k * (q.y * q.y + q.z * q.z), k * (q.x * q.y - q.z * q.w),
                  k * (q.x * q.z + q.y * q.w));
    vec3 y = vec3(k * (q.x * q.y + q.z * q.w), 1 - k * (q.x * q.x + q.z * q.z),
                  k * (q.y * q.z - q.x * q.w));
    vec3 z = vec3(k * (q.x * q.z - q.y * q.w), k * (q.y * q.z + q.x * q.w),
                  1 - k * (q.x * q.x + q.y * q.y));
    return mat3x4(x * scale, translation.x, y * scale, translation.y, z * scale, translation.z);
}

void main()
{
    if (invocation_index() >= joint_count)
        return;
    GpuJoint joint = joints[invocation_index()];
    mat3x4 rows = offsets[joint.offset];
    for (uint index = joint.link; index != NO_LINK; index = links[index].parent) {
        uint at = links[index].placement;
        mat3x4 local = placement_rows(poses[at].xyz, poses[at + 1], poses[at + 2].xyz);
        rows = compose(compose(offsets[links[index].offset], local), rows);
    }
    for (uint i = 0; i < 3; i++)
        poses[joint.destination + i] = rows[i];
}
