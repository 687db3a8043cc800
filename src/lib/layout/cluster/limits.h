// How long the lists of the cluster stage are. They start no longer than most views need, and grow
// when a frame reports that it has nearly filled one.
#pragma once

#include "lib/layout/layout.h"

typedef struct {
    GpuClusterLimits least; // what frames have asked for so far
    GpuClusterLimits usual; // the most that a list starts with
    GpuClusterLimits most;  // that it grows to
} ListSizing;

// For a driver with these limits.
ListSizing list_sizing(uint64_t block_bytes, uint32_t most_instances);

// No list is longer than the scene could fill. `batches` has the clusters of each of the layout's.
GpuClusterLimits cluster_limits(const Layout *layout, const GpuBatchClusters *batches,
                                const ListSizing *sizing);

typedef struct {
    bool overflowed; // so some objects were drawn whole
    bool grows;      // cluster_limits() may now give more
} ListState;

// `demand` is what a frame would have put into lists of these `limits`.
ListState lists_follow_demand(ListSizing *sizing, GpuClusterLimits limits, GpuClusterLimits demand);
