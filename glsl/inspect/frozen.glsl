#include "shared/frozen.h"

layout(std140) uniform FrozenBlock { GpuFrozenView frozen; };
