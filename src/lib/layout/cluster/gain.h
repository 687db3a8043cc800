// Where culling below the object wins more time than it costs. The figures come from timing it on
// and off (docs/performance.md).
#pragma once

#include "lib/layout/layout.h"

// Fills in `saving` and `most_pixels` for one level of a model.
void weigh_batch(const Layout *layout, const GpuModel *model, uint32_t level,
                 GpuBatchClusters *batch);

// Of a whole scene.
typedef struct {
    bool enough;           // if every object were in view, at full detail
    bool has_large_meshes; // which gain at any size on screen
    float most_lod_error;  // at which some batch is still drawn densely enough to gain
} ClusterGain;

ClusterGain cluster_gain(const Layout *layout);

// If not, the loaded scene's passes would find nothing to do, and are left out.
bool clusters_may_pay(const ClusterGain *gain, float lod_error, bool only_large);

// With `only_large`, an object goes through only if it pays for the passes by itself.
GpuClusterPolicy cluster_policy(bool only_large);
