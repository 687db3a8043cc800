#include "shared/core.h"

layout(std430, binding = BUFFER_COMMANDS) readonly buffer Commands { DrawElementsCommand commands[]; };
