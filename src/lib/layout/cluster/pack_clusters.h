// The clusters of every geometry, and the trees over them, as the GPU reads them.
#pragma once

#include "lib/layout/layout.h"
#include "lib/layout/virtual/pack_page.h"

// The arrays are stb_ds arrays.
typedef struct {
    GpuCluster *clusters; // but those of pages
    GpuNode *nodes;
    GpuBatchClusters *batches; // per batch of the layout
    uint32_t *indices;         // of the clusters; they follow the layout's in the index buffer
    WoundPages *paged;         // per geometry that has pages
} ClusterLayout;

ClusterLayout pack_clusters(const Layout *layout);
void cluster_layout_free(ClusterLayout *packed);

// All but its first index and its level. `indices` are its own triangles.
GpuCluster pack_cluster(const Cluster *cluster, const Vertex *vertices, const uint32_t *indices,
                        bool mirrored);
