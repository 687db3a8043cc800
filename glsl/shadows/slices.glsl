#include "shared/shadows.h"

layout(std430) readonly buffer Slices { GpuSlice slices[]; };
