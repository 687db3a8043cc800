#pragma once

#include "lib/passes/lists.h"
#include "lib/passes/view.h"

// Sorts the survivors by batch into the visible list, and writes a command for each batch that has
// any.
Commands write_commands(Gpu *gpu, const GpuScene *scene, const View *view, const Lists *lists);

// Its second half: puts each survivor into the range that its batch has been given.
void scatter_survivors(Gpu *gpu, const Lists *lists);
