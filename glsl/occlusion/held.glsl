// The objects that the first phase held back.
#include "shared/core.h"

layout(std430) buffer Held {
    GpuList held_list;
    uint held[];
};
