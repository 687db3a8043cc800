// What the passes of one view hand to each other. Each list has room for everything at once.
#include "core/counters.glsl"

layout(std430) buffer Survivors { GpuSurvivor survivors[]; };
layout(std430) buffer Ranges { GpuRange ranges[]; };
