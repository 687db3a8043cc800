// The clusters of every geometry as the GPU reads them, and how large the loaded scene's lists are.
#pragma once

#include "lib/layout/layout.h"

// The arrays are stb_ds arrays.
typedef struct {
    GpuCluster *clusters;
    GpuBatchClusters *batches; // per batch of the layout
    GpuDeviations *deviations;
    uint32_t *indices; // of the clusters; they follow the layout's in the index buffer
    GpuClusterLimits limits;
} ClusterLayout;

// Lists are as large as the scene could fill, up to `most`. A full one is no fault: objects are
// then drawn whole.
ClusterLayout pack_clusters(const Layout *layout, const GpuClusterLimits *most);
void cluster_layout_free(ClusterLayout *packed);

// Those sizes alone, given each batch's clusters.
GpuClusterLimits cluster_limits(const Layout *layout, const GpuBatchClusters *batches,
                                const GpuClusterLimits *most);
