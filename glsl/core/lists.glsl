// What the passes of one view hand to each other. Each list has room for everything at once.
#include "core/dispatch.glsl"

layout(std430, binding = BUFFER_COUNTERS) buffer Counters { GpuCounters counters; };
layout(std430, binding = BUFFER_SURVIVORS) buffer Survivors { GpuSurvivor survivors[]; };
layout(std430, binding = BUFFER_RANGES) buffer Ranges { GpuRange ranges[]; };
