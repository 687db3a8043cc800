// A mesh work group draws a pack: up to 32 triangles of one instance of a command.
#include "shared/core.h"

#define PACK_TRIANGLES 32

// The most work groups that both extensions let a command, or a task, launch.
#define MOST_GROUPS 65535u

// What a task hands to the mesh work groups that it launches.
struct Packs {
    DrawElementsCommand command;
    uint first;
};

uint packs_of_instance(DrawElementsCommand command)
{
    return (command.index_count / 3 + PACK_TRIANGLES - 1) / PACK_TRIANGLES;
}

uint packs_of_command(DrawElementsCommand command)
{
    return packs_of_instance(command) * command.instance_count;
}
