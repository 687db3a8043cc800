#include "shared/core.h"

layout(std430, binding = BUFFER_COMMANDS) buffer Commands { DrawElementsCommand commands[]; };

// The draw call reads its count from this same word.
layout(binding = COUNTER_DRAW_COUNT, offset = 0) uniform atomic_uint draw_count;
