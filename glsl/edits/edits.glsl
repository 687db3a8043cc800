// A list of edits, an invocation for each.
#include "core/dispatch.glsl"
#include "shared/edits.h"

layout(std430) readonly buffer Edits { uint edits[]; };
layout(std430) buffer Slots { GpuSlot slots[]; };
layout(location = 0) uniform uint edit_count;
layout(location = 1) uniform uint edit_words;
