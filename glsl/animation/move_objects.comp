// An invocation per mover: finds its place in its clip, and moves its object there. Bounds and
// groups were made to hold the whole clip, so nothing else changes.
#include "animation/keys.glsl"
#include "core/dispatch.glsl"

layout(std430) writeonly buffer Objects { GpuObject objects[]; };
layout(std430) readonly buffer Movers { GpuMover movers[]; };

layout(location = 0) uniform uint mover_count;
layout(location = 1) uniform uint at_rest;
layout(location = 2) uniform uint seconds_low;
layout(location = 3) uniform uint seconds_high; // a float would stutter after a few hours

float key_now(GpuMover mover)
{
    double duration = key_float(mover.times + mover.time_count - 1);
    if (duration <= 0)
        return 0;
    double elapsed = packDouble2x32(uvec2(seconds_low, seconds_high)) + mover.phase;
    float time = float(elapsed - duration * floor(elapsed / duration));

    uint before = 0, after = mover.time_count - 1;
    while (after - before > 1) {
        uint middle = (before + after) / 2;
        if (key_float(mover.times + middle) <= time)
            before = middle;
        else
            after = middle;
    }
    float start = key_float(mover.times + before), end = key_float(mover.times + after);
    return before + (end > start ? clamp((time - start) / (end - start), 0, 1) : 0);
}

// Matrices by rows multiply in the opposite order.
mat3x4 compose(mat3x4 outer, mat3x4 inner)
{
    return mat4(inner) * outer;
}

void main()
{
    if (invocation_index() >= mover_count)
        return;
    GpuMover mover = movers[invocation_index()];
    float key = at_rest != 0 ? mover.rest_key : key_now(mover);
    objects[mover.object].key = key;
    if (mover.joint_count == 0)
        return;

    mat3x4 outer = mat3x4(mover.outer[0], mover.outer[1], mover.outer[2]);
    mat3x4 inner = mat3x4(mover.inner[0], mover.inner[1], mover.inner[2]);
    mat3x4 rows = compose(outer, compose(joint_at(mover.joints, mover.joint_count, 0, key), inner));
    for (int i = 0; i < 3; i++)
        objects[mover.object].rows[i] = rows[i];
}
