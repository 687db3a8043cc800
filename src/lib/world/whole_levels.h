// Only the cluster stage can draw a cut through pages. Before the first frame without it, all the
// pages of each large mesh are read, and its finest levels are put into the vertex and index
// buffers.
#pragma once

#include "lib/world/gpu_scene.h"

// It points the batches at them, the layout's too. It does nothing if that has been done.
void add_whole_levels(GpuScene *scene, Gpu *gpu, const Layout *layout);

// Of a geometry that is going away.
void remove_whole_levels(GpuScene *scene, uint32_t geometry);

// For a new GpuScene: undoes what an earlier one has done to the layout's batches.
void forget_whole_levels(GpuScene *scene, const Layout *layout);
