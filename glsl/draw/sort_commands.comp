// An invocation per command: copies it to the list of its model's kind.
#include "core/counters.glsl"
#include "core/scene.glsl"
#include "draw/visible.glsl"

layout(std430) readonly buffer UnsortedCommands { DrawElementsCommand commands[]; };
layout(std430) writeonly buffer Kind0 { DrawElementsCommand single_sided[]; };
layout(std430) writeonly buffer Kind1 { DrawElementsCommand double_sided[]; };
layout(std430) writeonly buffer Kind2 { DrawElementsCommand single_sided_with_holes[]; };
layout(std430) writeonly buffer Kind3 { DrawElementsCommand double_sided_with_holes[]; };

void main()
{
    if (invocation_index() >= counters.draw_count)
        return;
    DrawElementsCommand command = commands[invocation_index()];
    uint kind = models[objects[visible[command.base_instance]].model].flags % MODEL_KINDS;
    if (kind == 0)
        single_sided[atomicAdd(counters.kind_counts[0], 1)] = command;
    else if (kind == 1)
        double_sided[atomicAdd(counters.kind_counts[1], 1)] = command;
    else if (kind == 2)
        single_sided_with_holes[atomicAdd(counters.kind_counts[2], 1)] = command;
    else
        double_sided_with_holes[atomicAdd(counters.kind_counts[3], 1)] = command;
}
