#include "shared/core.h"

layout(std430, binding = BUFFER_GROUPS) readonly buffer Groups { GpuGroup groups[]; };
layout(std430, binding = BUFFER_KEPT_GROUPS) buffer KeptGroups { uint kept_groups[]; };
