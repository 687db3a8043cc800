#include "shared/shadows.h"

layout(std430) buffer CasterRuns { GpuList pack_list; GpuCasterRun runs[]; };
layout(std430) buffer CasterBlocks { GpuList block_list; GpuCasterBlock blocks[]; };
