// The cluster stage's buffers.
#pragma once

#include "lib/render/renderer.h"

// Makes them when first called; `most` is NULL for the usual sizes. If the driver cannot hold the
// meshes, the limits allow no pieces.
const GpuClusterLimits *cluster_lists(Renderer *r, const GpuClusterLimits *most);
