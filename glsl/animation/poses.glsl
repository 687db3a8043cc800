// A pose is three rows for each joint, and then the morph weights. Whoever writes the buffer decides
// how things move: what reads it knows nothing of tracks or time.
layout(std430) readonly buffer Poses { vec4 poses[]; };

mat3x4 joint_rows(uint pose, uint joint)
{
    uint first = pose + 3 * joint;
    return mat3x4(poses[first], poses[first + 1], poses[first + 2]);
}
