// A scene on the GPU: all that passes know of it.
#pragma once

#include "lib/gpu/buffers.h"
#include "lib/layout/layout.h"
#include "lib/world/animation.h"

typedef struct {
    Buffer *objects, *groups, *members, *models, *batches, *materials, *vertices, *indices;
    GpuAnimation animation;
    Buffer *clusters, *batch_clusters, *deviations, *cluster_limits; // once a view culls clusters
    GLuint vertex_array;

    TierCounts tier_counts;
    uint32_t object_count, group_count, batch_count;
    uint32_t features;                     // of Feature
    GpuClusterLimits limits;               // what `cluster_limits` holds
    GpuBatchClusters *clusters_of_batches; // what `batch_clusters` holds, as an stb_ds array
    bool clusters_fit;                     // the driver's storage blocks
} GpuScene;

extern const GpuClusterLimits USUAL_CLUSTER_LIMITS;

// For a pass's `reads`: the blocks of glsl/core/scene.glsl, and those that draw/mesh_data.glsl,
// draw/corner.glsl and clusters/clusters.glsl add to them.
#define SCENE_BLOCKS(scene, view)                                                                  \
    (scene)->objects, (scene)->models, (scene)->batches, (view)->uniforms
#define MESH_BLOCKS(scene) (scene)->vertices, (scene)->indices
#define DEFORM_BLOCKS(scene) (scene)->animation.rigs, (scene)->animation.poses
#define CLUSTER_BLOCKS(scene) (scene)->clusters, (scene)->cluster_limits

// Uploads what every frame needs.
void gpu_scene_create(GpuScene *scene, Gpu *gpu, const Layout *layout);
void gpu_scene_destroy(GpuScene *scene);

// After the vertices or the indices have new storage.
void gpu_scene_attach_meshes(const GpuScene *scene);

// Uploads the clusters, unless they are there. `most` bounds the lists of the cluster passes, and
// is NULL for the usual sizes. If the driver cannot hold the meshes, the limits allow no instances.
void gpu_scene_add_clusters(GpuScene *scene, Gpu *gpu, const Layout *layout,
                            const GpuClusterLimits *most);

// Whether shaders can read all vertices and indices.
bool meshes_fit_storage_blocks(const GpuScene *scene, const Capabilities *can);
