// A tree over a mesh's clusters or pages, with SPAN_WIDTH children to a node. Both come in an order
// in which neighbours are near, so a node's children are just the next so many.
#pragma once

#include "lib/layout/records.h"
#include "lib/layout/virtual/pages.h"

// Each appends to `nodes`, an stb_ds array, and returns the top of the tree. A few clusters get no
// nodes, and are their own top.
GpuBatchClusters tree_over_clusters(GpuNode **nodes, const GpuCluster *clusters, uint32_t first,
                                    uint32_t count);

// The first node that it appends is that of page 0, and so on. No page is resident.
GpuBatchClusters tree_over_pages(GpuNode **nodes, const PagedMesh *mesh);

// For nodes and clusters that are stored that much further on than they were packed.
void move_node(GpuNode *node, uint32_t first_node, uint32_t first_cluster);
void move_top(GpuBatchClusters *top, uint32_t first_node, uint32_t first_cluster);
