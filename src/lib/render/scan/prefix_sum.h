// An exclusive prefix sum of any length, in two dispatches.
#pragma once

#include "lib/render/renderer.h"

// Makes sure that BUFFER_SUMS has room for this many numbers.
void reserve_sums(Renderer *r, uint32_t count);

// Replaces each of the first `count` numbers of BUFFER_SUMS by the sum of those before it. Shaders
// may have written them, and may read the result, with no barrier of their own.
void prefix_sum(Renderer *r, uint32_t count);

// For shaders that include scan/blocks.glsl: the work groups for a list of at most `capacity`.
uint32_t scan_blocks(Renderer *r, uint32_t capacity);
