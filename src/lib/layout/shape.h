// All that is worked out from one mesh before it is packed: its levels of detail and its clusters.
#pragma once

#include "lib/layout/bounds.h"
#include "lib/layout/virtual/hierarchy.h"
#include "lib/scene/scene.h"

typedef struct {
    bool lods;     // or only full detail
    bool clusters; // and, with `lods`, hierarchies for large meshes
} ShapeOptions;

// The arrays are stb_ds arrays of plain numbers, so a shape can be stored as it is.
typedef struct {
    Bounds bounds;
    LodChain chain;
    // The triangles again, in the order of their clusters. Drawn whole, that order reuses fewer
    // vertices than the chain's, and costs about an eighth more.
    uint32_t *clustered_indices;
    HierarchyCluster *hierarchy; // NULL for most meshes
    // Level after level. A level has none if the mesh deforms or the hierarchy stands in for it.
    Cluster *clusters;
    uint32_t cluster_counts[MAX_LOD_LEVELS];
} Shape;

// Depends on nothing but its arguments, and may run on any thread. Without a setting there is only
// full detail.
Shape shape_build(const Mesh *mesh, const LodSetting *setting, bool with_clusters);
void shape_free(Shape *shape);

// One per mesh, made on all cores.
Shape *shapes_build(const Scene *scene, ShapeOptions options);
void shapes_free(Shape *shapes);
