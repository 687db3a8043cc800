// The head of the list of loose triangles (clusters/loose.glsl), for C and GLSL.
#pragma once

#include "shared/commands.h"

// Zeroed for each phase.
RECORD(GpuLooseList)
{
    DrawArraysCommand command;
    uint32_t reserved; // triangles, of which the last may have found no room
    uint32_t padding;
};
