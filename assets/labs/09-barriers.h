// The barriers between the core passes. A bit names how the next pass will read what shaders
// wrote, not how they wrote it. Software drivers hide a missing one, so each is argued here.
#pragma once

#include <glad/gl.h>

// The next pass reads the kept groups, and its own size comes from the same counters.
#define AFTER_GROUP_CULL (GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT)

// Later passes read the survivors and the counts, and the scatter pass's size.
#define AFTER_OBJECT_CULL (GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT)

// The scatter pass reads the ranges.
#define AFTER_COMMANDS GL_SHADER_STORAGE_BARRIER_BIT

// The vertex shader reads the visible list; the draw call reads the commands and their count.
#define AFTER_SCATTER (GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT)
