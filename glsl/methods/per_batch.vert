// scene.vert under WebGPU's rules: the call says which batch it draws, since the command cannot say
// where its range starts.
#include "shared/core.h"

layout(std430) readonly buffer Ranges { GpuRange ranges[]; };
layout(location = 0) uniform uint batch_of_call;

#define FIRST_INSTANCE ranges[batch_of_call].first
#include "draw/scene.vert"
