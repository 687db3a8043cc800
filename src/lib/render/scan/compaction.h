// Compaction by prefix sum: the same lists and commands in every run. Batches come in their own
// order, and so do the objects of each.
#pragma once

#include "lib/render/renderer.h"

// Before a cull whose shader includes scan/marks.glsl.
void clear_marks(Renderer *r);

// Lists the marked ones among `objects` as the survivors, ordered by key and then by index.
void sort_marked(Renderer *r, Run objects, uint32_t key_bits);

// After a cull with scan/keep.glsl: fills the visible list, and each batch's range of it.
void scan_ranges(Renderer *r);

// That, and a command for each batch with survivors: write_commands' twin.
void scan_commands(Renderer *r);
