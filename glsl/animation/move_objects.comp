// An invocation per mover: puts its object where its joint is. Bounds and groups were made to hold
// the whole animation, so nothing else changes.
#include "animation/poses.glsl"
#include "animation/rows.glsl"
#include "core/dispatch.glsl"
#include "picture/last_place.glsl"
#include "shared/animation.h"

layout(std430) buffer Objects { GpuObject objects[]; };
layout(std430) readonly buffer Movers { GpuMover movers[]; };

layout(location = 0) uniform uint mover_count;

// Each row is brought to size first, or the determinant of a small scale would round to zero.
bool mirrors(mat3x4 rows)
{
    mat3 m = mat3(rows);
    for (int i = 0; i < 3; i++)
        m[i] /= max(dot(abs(m[i]), vec3(1)), 1e-30);
    return determinant(m) < 0;
}

void main()
{
    if (invocation_index() >= mover_count)
        return;
    GpuMover mover = movers[invocation_index()];
    mat3x4 joint = joint_rows(mover.joint, 0);

    // A call has one front face, so a mirrored object takes a model with its triangles reversed.
    objects[mover.object].model = mirrors(joint) ? mover.models[1] : mover.models[0];
    if (mover.rigid == 0)
        return;

    mat3x4 outer = mat3x4(mover.outer[0], mover.outer[1], mover.outer[2]);
    mat3x4 inner = mat3x4(mover.inner[0], mover.inner[1], mover.inner[2]);
    mat3x4 rows = compose(outer, compose(joint, inner));
    remember_place(mover.object, objects[mover.object].rows);
    for (int i = 0; i < 3; i++)
        objects[mover.object].rows[i] = rows[i];
}
