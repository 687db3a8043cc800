// The records of cluster culling, for C and GLSL.
#pragma once

#include "shared/core.h"

#define NO_CLUSTER 0xffffffffu
#define CLUSTER_DEFORMS 0x100u // then its bounds do not hold, and only its triangles can be culled
#define SPAN_WIDTH 16
#define TREE_HEIGHTS 4 // clusters have height 0
#define NEVER_ACCEPTABLE 1e38f

// For virtual/pages.glsl
#define FIRST_PAGED_CLUSTER 0x80000000u
#define CLUSTER_STANDS_IN 0x40000000u // in a task: for finer clusters that are not resident
#define FIRST_PAGED_INDEX 0x20000000u
#define PAGED_CORNER_BITS 10u
#define ROWS_A_UNIT 4u

// A run of up to WORK_GROUP_SIZE triangles of the index buffer, or of a page.
RECORD(GpuCluster)
{
    vec3s center;
    uint32_t first_index;
    vec3s extent;
    uint32_t triangle_count;
    vec3s cone_axis;
    float cone_cutoff; // the sine of the cone's half angle; above 1 if there is no cone
    float thinnest;    // the least height of any of its triangles
    uint32_t slab;     // how far it reaches both ways along the axis: two snorms of length(extent)
    uint32_t level;    // of detail, to show; with CLUSTER_DEFORMS
    uint32_t source;   // the node of the page that was simplified to make it, or NO_CLUSTER
};

// Of the tree over a large mesh. At height 1 it has clusters below it, which may be a page.
RECORD(GpuNode)
{
    GpuCluster bounds; // the box, the cone and the thinnest triangle of all that is below
    vec4s sphere;      // holds that of each page below,
    float error;       // and this is the largest error of their simplifications
    uint32_t first;    // child; NO_CLUSTER for a page that is not resident
    uint32_t count;
    uint32_t height;
};

// A page on its way to its place. The last three are in units of a GpuCluster.
RECORD(GpuArrival)
{
    uint32_t node;
    uint32_t from;
    uint32_t to;
    uint32_t units;
};

// The clusters that may stand in for a batch, by the top of their tree.
RECORD(GpuBatchClusters)
{
    uint32_t first; // node, or cluster if the height is 0
    uint32_t count;
    uint32_t height;
    uint32_t cluster_count;
    uint32_t is_cut;   // they are a hierarchy's, of every level
    float most_pixels; // an object that covers more is drawn faster whole
    uint32_t saving;   // what culling them may save (layout/cluster/gain.h)
};

#define INSTANCE_OPEN 0u
#define INSTANCE_WHOLE 1u  // a list was full, or culling would not pay: it must be drawn whole
#define INSTANCE_CLOSED 2u // it has been drawn whole, or left to the core path

// An object that the cluster stage has taken over. Its surviving triangles become one command.
RECORD(GpuClusteredInstance)
{
    uint32_t object;
    uint32_t batch;
    uint32_t state;
    uint32_t triangle_count; // kept for the hardware in this phase
    uint32_t next_index;     // where they go
    uint32_t rasterised;     // kept and drawn in compute
};

// Up to SPAN_WIDTH neighbouring nodes or clusters of an instance. What is occluded stays in
// `to_test`, so the second phase is the same passes run again.
RECORD(GpuSpan)
{
    uint32_t instance;
    uint32_t first;
    uint32_t to_test; // a bit each
};

// A work group's job: the triangles of one cluster, likewise.
RECORD(GpuTask)
{
    uint32_t instance;
    uint32_t cluster;
    uint32_t first_index;
    uint32_t to_test[2]; // a bit each
    uint32_t kept[2];
};

// The lengths of the lists.
RECORD(GpuClusterLimits)
{
    uvec4s spans; // by height
    uint32_t instances;
    uint32_t cluster_tasks;
    uint32_t stream_indices;
    uint32_t first_stream_index; // surviving triangles are written past the clusters' own
    uint32_t object_count;
    uint32_t unused;
    vec2s padding;
};

// Zeroed for each view, and not between its phases.
RECORD(GpuClusterCounters)
{
    GpuList instances;
    GpuList spans[TREE_HEIGHTS];
    GpuList cluster_tasks;
    GpuList finished_tasks;     // the same, with an invocation for each
    GpuList small_tasks;        // of this phase
    uint32_t small_tasks_drawn; // in earlier ones
    uint32_t saving;            // of all instances
    uint32_t
        indices_reserved; // zeroed once a frame, since shading reads the camera's triangles last
    uint32_t padding;
    GpuClusterLimits demand; // the most of any view, until the CPU has been sent it
};

// Which objects a view sends through the stage. Zeros send all.
RECORD(GpuClusterPolicy)
{
    uint32_t least_saving;    // of one object
    uint32_t break_even;      // of all together; below it they are drawn whole after all
    uint32_t least_for_loose; // instances; the commands of fewer cost less than loose triangles
    uint32_t padding;
};
