// Finds the objects that can share a command.
#pragma once

#include "lib/layout/animation/motion.h"
#include "lib/layout/layout.h"

// Fills `models` and `geometries` with the distinct ones in use. Returns the model of each of the
// scene's objects, for the caller to free.
uint32_t *assign_models(Layout *layout, const Motion *motion);

// Gives each model its bounds and a batch per level of detail. Needs the geometry packed.
void make_batches(Layout *layout, const Motion *motion);

// Gives one model a batch for each level of its geometry. A level that is only a cut through pages
// gets the triangles of the first whole one, for an object that the cluster stage cannot take.
void add_batches(Layout *layout, GpuModel *model);
