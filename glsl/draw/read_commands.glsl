#include "shared/core.h"

layout(std430) readonly buffer Commands { DrawElementsCommand commands[]; };
