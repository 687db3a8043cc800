// An invocation per command: writes the task command that stands for it. One command is still one
// material, so handles stay uniform.
#include "core/counters.glsl"
#include "draw/read_commands.glsl"
#include "mesh/packs.glsl"

layout(std430) writeonly buffer TaskCommands { DispatchCommand tasks[]; };
layout(location = 0) uniform uint second_word; // NV's first task, 0; EXT's height, 1

void main()
{
    uint index = invocation_index();
    if (index < counters.draw_count)
        tasks[index] = DispatchCommand((packs_of_command(commands[index]) + MOST_GROUPS - 1) / MOST_GROUPS, second_word, 1);
}
