// Compaction by prefix sum: the same lists and commands in every run. Batches come in their own
// order, and so do the objects of each.
#pragma once

#include "lib/passes/lists.h"
#include "lib/passes/view.h"

// Before a cull whose shader includes scan/marks.glsl.
void clear_marks(Gpu *gpu, const GpuScene *scene, const Lists *lists);

// After a cull with COMPACTION_SCAN: fills the visible list, and each batch's range of it.
void scan_ranges(Gpu *gpu, const GpuScene *scene, const Lists *lists);

// That, and a command for each batch with survivors.
Commands scan_commands(Gpu *gpu, const GpuScene *scene, const View *view, const Lists *lists);
