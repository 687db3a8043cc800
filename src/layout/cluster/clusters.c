#include "layout/cluster/clusters.h"

#include "base/memory.h"

Cluster *clusters_build(uint32_t *indices, uint32_t index_count, const Vertex *vertices,
                        uint32_t vertex_count)
{
    (void)vertex_count;
    Cluster *clusters = NULL;
    for (uint32_t first = 0; first < index_count / 3; first += MAX_CLUSTER_TRIANGLES) {
        Cluster cluster = {first, MIN(MAX_CLUSTER_TRIANGLES, index_count / 3 - first), box_empty(),
                           v3(0, 1, 0), 2};
        for (uint32_t i = 3 * first; i < 3 * (first + cluster.triangle_count); i++)
            cluster.box = box_with(cluster.box, vertices[indices[i]].position);
        arrput(clusters, cluster);
    }
    return clusters;
}
