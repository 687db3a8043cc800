// An invocation per command: copies it to the single-sided or to the double-sided list.
#include "core/counters.glsl"
#include "core/scene.glsl"
#include "draw/visible.glsl"

layout(std430) readonly buffer UnsortedCommands { DrawElementsCommand commands[]; };
layout(std430) writeonly buffer SingleSidedCommands { DrawElementsCommand single_sided[]; };
layout(std430) writeonly buffer DoubleSidedCommands { DrawElementsCommand double_sided[]; };

void main()
{
    if (invocation_index() >= counters.draw_count)
        return;
    DrawElementsCommand command = commands[invocation_index()];
    if (models[objects[visible[command.base_instance]].model].double_sided != 0)
        double_sided[atomicAdd(counters.sided_counts[1], 1)] = command;
    else
        single_sided[atomicAdd(counters.sided_counts[0], 1)] = command;
}
