// The lengths of a view's lists, and the dispatches that cover them.
#include "core/dispatch.glsl"

layout(std430) buffer Counters { GpuCounters counters; };
