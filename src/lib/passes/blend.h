// Blended materials: culled and sorted back to front on the GPU, and drawn by one more call.
#pragma once

#include "lib/passes/lists.h"
#include "lib/passes/pyramid.h"
#include "lib/passes/shading.h"

// A command for each of the view's objects that may be seen, farthest first. The pyramid holds
// the finished opaque depth, so one phase of occlusion culling is enough.
Commands sort_blended(Gpu *gpu, const GpuScene *scene, const View *view, const Pyramid *pyramid,
                      const Lists *lists);

void draw_blended(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                  Commands commands, Target target);
