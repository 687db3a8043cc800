// All that is worked out from one mesh before it is packed: its levels of detail and its clusters.
#pragma once

#include "layout/bounds.h"
#include "layout/virtual/hierarchy.h"
#include "scene/scene.h"

typedef struct {
    bool lods;     // or only full detail
    bool clusters; // and, with `lods`, hierarchies for large meshes
} ShapeOptions;

typedef struct {
    Bounds bounds;
    LodChain chain;
    // Per level, unless the mesh deforms or the hierarchy stands in for that level.
    Cluster *clusters[MAX_LOD_LEVELS];
    // With the chain, the arrays of a Hierarchy. NULL for most meshes.
    uint32_t *hierarchy_indices;
    HierarchyCluster *hierarchy;
} Shape;

// One per mesh, made on all cores.
Shape *shapes_build(const Scene *scene, ShapeOptions options);
void shapes_free(Shape *shapes);
