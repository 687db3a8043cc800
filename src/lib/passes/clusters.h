// Culling below the object: clusters by frustum, cone and Hi-Z, then their triangles. What is left
// of an object is copied to the end of the index buffer, and becomes one more command of the same
// multi-draw.
#pragma once

#include "lib/passes/triangles.h"

#define DISPATCH_OVER_CLUSTERS(lists, list)                                                        \
    ((Indirect){(lists)->clusters.counters, offsetof(GpuClusterCounters, list)})

// Once for each view with CULL_CLUSTER, before its first cull. That cull then sends the objects
// that the policy picks to cull_clusters, not to the survivors.
void begin_clusters(Gpu *gpu, const GpuScene *scene, GpuClusterPolicy policy, const Lists *lists);

// Before the camera's view. The views after it add their triangles to the camera's.
void empty_index_stream(Gpu *gpu, const Lists *lists);

// Before a view that shows clusters, whether it culls them or not.
void clear_cluster_tags(Gpu *gpu, const GpuScene *scene, const Lists *lists);

// After each cull of the view: adds a command for what is left of each of those objects.
void cull_clusters(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                   const Pyramid *pyramid, const Lists *lists, TriangleTarget target);

static inline bool shows_clusters(Show show)
{
    return show == SHOW_CLUSTERS || show == SHOW_RASTERISER;
}
