// The objects whose bounds are drawn, and the command that draws them.
#include "shared/commands.h"

layout(std430, binding = BUFFER_BOXED) buffer Boxed {
    DrawArraysCommand boxed_command;
    uint boxed[];
};
