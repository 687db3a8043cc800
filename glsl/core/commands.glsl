#include "shared/core.h"

layout(std430) buffer Commands { DrawElementsCommand commands[]; };

// The draw call reads its count from this same word.
layout(binding = 0, offset = 0) uniform atomic_uint draw_count;
