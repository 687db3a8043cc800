// The lengths of a view's lists and the dispatches that cover them, and then the first list: the
// groups that were kept.
#include "core/dispatch.glsl"

layout(std430) buffer Counters { GpuCounters counters; GpuRange kept_groups[]; };
