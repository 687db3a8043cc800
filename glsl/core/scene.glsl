// The scene and the view.
#include "shared/core.h"

layout(std430) readonly buffer Objects { GpuObject objects[]; };
layout(std430) readonly buffer Models { GpuModel models[]; };
layout(std430) readonly buffer Batches { GpuBatch batches[]; };
#ifdef CASCADES
#include "shadows/cascade_views.glsl"
#else
layout(std140) uniform ViewBlock { GpuView view; };
#define object_of(listed) (listed)
#define take_object(listed) (listed)
#endif

bool has_flag(GpuObject object, uint flag)
{
    return (models[object.model].flags & flag) != 0;
}

bool is_in_tiers(GpuObject object, GpuModel model)
{
    return object.material != NO_MATERIAL && (model.tier & view.tiers) != 0;
}

// GLSL may fuse or reorder + and *, in dot() too. `precise` forbids that, so the CPU reference gets
// the same bits from any GPU that rounds to nearest.
float exact_dot(vec3 a, vec3 b)
{
    precise float sum = a.x * b.x + a.y * b.y + a.z * b.z;
    return sum;
}

// A point of the object's mesh, relative to `eye`. The two large numbers meet first.
vec3 place(GpuObject object, vec3 point, vec3 eye)
{
    precise vec3 placed;
    for (int i = 0; i < 3; i++)
        placed[i] = exact_dot(object.rows[i].xyz, point) + (object.rows[i].w - eye[i]);
    return placed;
}

mat3 linear_part(GpuObject object)
{
    return transpose(mat3(object.rows[0].xyz, object.rows[1].xyz, object.rows[2].xyz));
}
