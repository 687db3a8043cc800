// The commands of a draw and their count, copied to memory that the CPU can read.
#pragma once

#include "app/inspect/download.h"
#include "lib/passes/lists.h"

typedef struct {
    uint32_t count;
    DrawElementsCommand commands[];
} CopiedCommands;

typedef struct {
    Download memory;
    const CopiedCommands *mapped; // NULL if memory ran out, which the context reports
} CommandCopy;

void command_copy_free(CommandCopy *copy);

// Has the GPU copy the count and the first `most` commands. They are there once a later fence has
// passed.
void command_copy_start(CommandCopy *copy, Gpu *gpu, Commands commands, uint32_t most);
