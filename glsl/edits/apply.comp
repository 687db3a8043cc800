// Writes each object's last edit into it, and marks its group for a refit.
#include "edits/edits.glsl"
#include "picture/last_place.glsl"

layout(std430) buffer Objects { GpuObject objects[]; };
layout(std430) buffer Groups { GpuGroup groups[]; };

// The twin of transform_largest_scale(). The largest entry is taken out, so that no square overflows.
float largest_scale(mat3x4 rows)
{
    vec3 sizes = max(abs(rows[0].xyz), max(abs(rows[1].xyz), abs(rows[2].xyz)));
    float unit = max(max(sizes.x, sizes.y), max(sizes.z, 1e-30));
    mat3 m = mat3(rows) / unit, dots = m * transpose(m);
    vec3 sums = abs(dots[0]) + abs(dots[1]) + abs(dots[2]);
    return unit * sqrt(max(sums.x, max(sums.y, sums.z)));
}

void main()
{
    uint at = invocation_index() * edit_words;
    if (invocation_index() >= edit_count || slots[edits[at]].latest_edit != invocation_index() + 1)
        return;
    uint slot = edits[at];
    slots[slot].latest_edit = 0;
    groups[slots[slot].group].radius = -1;

    if (edit_words == CHANGE_WORDS) {
        objects[slot].model = edits[at + 1];
        objects[slot].material = edits[at + 2];
        objects[slot].pose = edits[at + 3];
        return;
    }
    mat3x4 rows;
    for (int i = 0; i < 12; i++)
        rows[i / 4][i % 4] = uintBitsToFloat(edits[at + 1 + i]);
    remember_place(slot, objects[slot].rows);
    objects[slot].rows = vec4[3](rows[0], rows[1], rows[2]);
    objects[slot].scale = largest_scale(rows);
}
