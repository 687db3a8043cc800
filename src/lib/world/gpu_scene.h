// A scene on the GPU: all that passes know of it.
#pragma once

#include "lib/gpu/buffers.h"
#include "lib/layout/cluster/limits.h"
#include "lib/world/animation.h"
#include "lib/world/streamer.h"

// The GPU's buffers that are handed out in runs. A geometry has a run in each of the first five.
typedef enum {
    POOL_VERTICES,
    POOL_INDICES,
    POOL_CLUSTERS,
    POOL_NODES,
    POOL_RIGS,
    GEOMETRY_POOLS,
    POOL_POSES = GEOMETRY_POOLS,
    POOL_BATCHES,
    POOL_COUNT
} PoolKind;

// What whole_levels.c has added for a geometry.
typedef struct {
    Run vertices, indices;
} WholeLevels;

typedef struct {
    Buffer *objects, *groups, *members, *models, *batches, *materials, *vertices, *indices;
    Buffer *last_places; // per object, once anti-aliasing has to follow moving ones
    uint32_t update;     // the number of the objects' next update
    GpuAnimation animation;
    Buffer *clusters, *batch_clusters, *nodes, *cluster_limits; // once a view culls clusters
    Streamer streamer;
    GLuint vertex_array;
    Pool pools[POOL_COUNT];

    TierCounts tier_counts;
    uint32_t object_count, group_count, batch_count;
    uint32_t features;                     // of Feature
    GpuClusterLimits limits;               // what `cluster_limits` holds
    GpuBatchClusters *clusters_of_batches; // what `batch_clusters` holds, as an stb_ds array
    bool clusters_fit;                     // the driver's storage blocks
    ListSizing sizing;                     // of the cluster stage's lists
    WholeLevels *whole_levels;             // per geometry, as an stb_ds array; it may end early
    bool may_lack_whole_levels;
} GpuScene;

// For a pass's `reads`: the blocks of glsl/core/scene.glsl, and those that draw/mesh_data.glsl,
// draw/corner.glsl and clusters/clusters.glsl add to them.
#define SCENE_BLOCKS(scene, view)                                                                  \
    (scene)->objects, (scene)->models, (scene)->batches, (view)->uniforms
#define MESH_BLOCKS(scene) (scene)->vertices, (scene)->indices, (scene)->streamer.pages
#define DEFORM_BLOCKS(scene) (scene)->animation.rigs, (scene)->animation.poses
#define CLUSTER_BLOCKS(scene) (scene)->clusters, (scene)->cluster_limits, (scene)->streamer.pages

// Uploads what every frame needs.
void gpu_scene_create(GpuScene *scene, Gpu *gpu, const Layout *layout);
void gpu_scene_destroy(GpuScene *scene);

// After the vertices or the indices have new storage.
void gpu_scene_attach_meshes(const GpuScene *scene);

Buffer *pool_buffer(const GpuScene *scene, PoolKind kind);
size_t pool_element_bytes(PoolKind kind);

// Uploads the clusters, unless they are there. If the driver cannot hold the meshes, the limits
// allow no instances.
void gpu_scene_add_clusters(GpuScene *scene, Gpu *gpu, const Layout *layout);

// Brings `limits` up to date with the layout and the sizing.
void gpu_scene_size_lists(GpuScene *scene, Gpu *gpu, const Layout *layout);

// The bytes of the geometry that is always resident, without any added whole levels.
uint64_t unpaged_geometry_bytes(const GpuScene *scene);

// Whether shaders can read all vertices and indices.
bool meshes_fit_storage_blocks(const GpuScene *scene, const Capabilities *can);
