// An exclusive prefix sum of any length, in two dispatches.
#pragma once

#include "lib/passes/lists.h"

// Replaces each of the first `count` numbers of scan->sums by the sum of those before it.
void prefix_sum(Gpu *gpu, const ScanLists *scan, uint32_t count);

// For shaders that include scan/blocks.glsl: the work groups for a list of at most `capacity`.
DispatchCommand scan_blocks(Gpu *gpu, const ScanLists *scan, uint32_t capacity);
