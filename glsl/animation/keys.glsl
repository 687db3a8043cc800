// Baked clips (scene/clip.h) and morph targets, as one array of floats.
#include "shared/animation.h"

layout(std430) readonly buffer Keys { vec4 keys[]; };

float key_float(uint offset)
{
    return keys[offset / 4][offset % 4];
}

// The rows of a joint's matrix between two keys. `joints` is a multiple of 4.
mat3x4 joint_at(uint joints, uint joint_count, uint joint, float key)
{
    uint before = joints / 4 + 3 * (uint(key) * joint_count + joint);
    uint after = joints / 4 + 3 * (uint(ceil(key)) * joint_count + joint);
    mat3x4 rows;
    for (int i = 0; i < 3; i++)
        rows[i] = mix(keys[before + i], keys[after + i], fract(key));
    return rows;
}
