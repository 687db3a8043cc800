// All that is worked out from one mesh before it is packed: its levels of detail and its clusters.
#pragma once

#include "lib/layout/bounds.h"
#include "lib/layout/virtual/pages.h"
#include "lib/scene/scene.h"

typedef struct {
    bool lods;                // or only full detail
    bool clusters;            // and, with `lods`, hierarchies for large meshes
    const char *cache_folder; // where shapes are kept between runs, or NULL
} ShapeOptions;

// Simplified whole, a mesh keeps only one core busy. From this size on, its chain is cut from a
// hierarchy, even if nothing will draw the clusters.
enum { TOO_LARGE_AS_A_WHOLE = 250000 };

// The arrays are stb_ds arrays.
typedef struct {
    Bounds bounds;
    LodChain chain;
    // Only a large, rigid mesh has pages. Its finest levels are then cuts through them, for which
    // the chain has a count and an error, but no indices or vertices. The last level is whole.
    PagedMesh *paged;
    uint32_t first_whole_level;
    // The triangles again, in the order of their clusters. Drawn whole, that order reuses fewer
    // vertices than the chain's, and costs about an eighth more.
    uint32_t *clustered_indices;
    // Level after level. A level has none if the mesh deforms or the hierarchy stands in for it.
    Cluster *clusters;
    uint32_t cluster_counts[MAX_LOD_LEVELS];
} Shape;

// Depends on nothing but its arguments, and may run on any thread. Without a setting there is only
// full detail.
Shape shape_build(const Mesh *mesh, const LodSetting *setting, bool with_clusters);
void shape_free(Shape *shape);

// The last step of shape_build, for a shape that has no clusters yet.
void shape_cluster_levels(Shape *shape);

// A copy of a shape with pages in which every level is whole, with no pages or clusters. False,
// with nothing to free, if one cannot be read.
bool shape_unpaged(const Shape *shape, Shape *whole);
