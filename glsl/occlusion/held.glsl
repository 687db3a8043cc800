// The objects that the first phase held back.
#include "shared/core.h"

layout(std430, binding = BUFFER_HELD) buffer Held {
    GpuList held_list;
    uint held[];
};
