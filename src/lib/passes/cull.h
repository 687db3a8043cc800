// Culling of whole objects. Occlusion takes two phases (Haar and Aaltonen, "GPU-Driven Rendering
// Pipelines", 2015): cull_objects is the first, and retest_held_objects the second.
#pragma once

#include "lib/passes/lists.h"
#include "lib/passes/pyramid.h"

// Lists the groups of the view whose members need a look. It starts the lists afresh.
void cull_groups(Gpu *gpu, const GpuScene *scene, const View *view, const Lists *lists);

// Lists the survivors: the objects in the frustum and in range, each with its batch. With
// CULL_OCCLUSION, those that the last frame's pyramid hides are held back instead.
void cull_objects(Gpu *gpu, const GpuScene *scene, const View *view, const Pyramid *last_pyramid,
                  const Lists *lists);

// Lists as new survivors the held objects that this frame's pyramid does not hide.
void retest_held_objects(Gpu *gpu, const GpuScene *scene, const View *view, const Pyramid *pyramid,
                         const Lists *lists);

// cull_objects for a view of several cascades.
void cull_casters(Gpu *gpu, const GpuScene *scene, const View *view, const Pyramid *receivers,
                  const Lists *lists);
