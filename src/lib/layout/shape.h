// All that is worked out from one mesh before it is packed: its levels of detail and its clusters.
#pragma once

#include "lib/layout/bounds.h"
#include "lib/layout/virtual/hierarchy.h"
#include "lib/scene/scene.h"

typedef struct {
    bool lods;     // or only full detail
    bool clusters; // and, with `lods`, hierarchies for large meshes
} ShapeOptions;

typedef struct {
    Bounds bounds;
    LodChain chain;
    // The triangles again, in the order of their clusters. Drawn whole, that order reuses fewer
    // vertices than the chain's, and costs about an eighth more.
    uint32_t *clustered_indices;
    HierarchyCluster *hierarchy; // NULL for most meshes
    // Per level, unless the mesh deforms or the hierarchy stands in for that level.
    Cluster *clusters[MAX_LOD_LEVELS];
} Shape;

// One per mesh, made on all cores.
Shape *shapes_build(const Scene *scene, ShapeOptions options);
void shapes_free(Shape *shapes);
