// Divides clusters into groups that share as few points as can be with other groups.
#pragma once

#include "lib/layout/virtual/hierarchy.h"

enum { MAX_BLOCK_CLUSTERS = 256 };

// `points` has the position's number for each of the mesh's own vertices. The clusters, at most a
// block of them, come in an order in which neighbours are near. Returns an stb_ds array of groups,
// each an stb_ds array of clusters.
uint32_t **group_clusters(const Hierarchy *hierarchy, const uint32_t *points,
                          const uint32_t *clusters, uint32_t count);

static inline uint32_t *cluster_indices(const Hierarchy *hierarchy, uint32_t cluster)
{
    return hierarchy->indices + (size_t)3 * hierarchy->clusters[cluster].cluster.first_triangle;
}

static inline uint32_t cluster_index_count(const Hierarchy *hierarchy, uint32_t cluster)
{
    return 3 * hierarchy->clusters[cluster].cluster.triangle_count;
}
