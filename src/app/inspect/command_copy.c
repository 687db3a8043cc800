#include "app/inspect/command_copy.h"

void command_copy_free(CommandCopy *copy)
{
    download_free(&copy->memory);
}

void command_copy_start(CommandCopy *copy, Gpu *gpu, Commands commands, uint32_t most)
{
    const size_t bytes = most * sizeof(DrawElementsCommand);
    download_reserve(&copy->memory, sizeof(CopiedCommands) + bytes);
    copy->mapped = copy->memory.data;
    buffer_copy(gpu, commands.counters, commands.count_offset, sizeof(uint32_t),
                copy->memory.buffer, offsetof(CopiedCommands, count));
    buffer_copy(gpu, commands.commands, 0, bytes, copy->memory.buffer,
                offsetof(CopiedCommands, commands));
}
