// Clusters of a mesh at every level of detail, from which any view can pick a crack-free mix
// (Karis, Stubbe and Wihlidal, "A Deep Dive into Nanite Virtualized Geometry", 2021).
#pragma once

#include "lib/layout/cluster/clusters.h"
#include "lib/layout/lod/lod_chain.h"

// A simplification's error and a sphere around all that it stands for. Towards the root errors
// never fall and spheres enclose each other, so the error on screen never falls either.
typedef struct {
    vec3s center;
    float radius, error;
} Deviation;

#define NO_GROUP UINT32_MAX

enum { MAX_GROUP_CLUSTERS = 32 };

// A cluster is drawn when its own deviation is acceptable and its parent's is not. Clusters that
// were made together share `own` bit for bit, and those simplified together share `parent`.
typedef struct {
    Cluster cluster;
    Deviation own;          // error 0 for the original triangles only
    Deviation parent;       // error FLT_MAX for a root
    uint32_t source, group; // those that made it and that simplified it, or NO_GROUP
} HierarchyCluster;

// The arrays are stb_ds arrays.
typedef struct {
    LodChain chain;    // holds the vertices, and the uniform cuts for drawing whole objects
    uint32_t *indices; // of all clusters
    HierarchyCluster *clusters; // level by level from the finest, and near each other within one
    uint32_t group_count;
    uint32_t first_whole_level; // the chain's levels before it have no indices
} Hierarchy;

// A mesh this large gains from a hierarchy, which stands in for each level that is as large.
enum { HIERARCHY_TRIANGLES = 50000 };

// Of a deforming mesh only the chain is of use, since no cluster's bounds follow a skin. Without
// `all_whole`, large cuts get only a count and an error, unless no cut is smaller.
Hierarchy hierarchy_build(const Mesh *mesh, const LodSetting *setting, bool all_whole);
void hierarchy_free(Hierarchy *hierarchy);
