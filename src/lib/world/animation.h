// What moves and deforms a scene's objects, on the GPU.
#pragma once

#include "lib/gpu/buffers.h"
#include "lib/layout/layout.h"

typedef struct {
    Buffer *keys, *samples;
    uint32_t sample_count;
} GpuKeyPage;

// All zero if nothing moves.
typedef struct {
    Buffer *rigs, *poses; // all that a vertex shader reads
    Buffer *tracks, *links, *joints, *offsets, *movers;
    GpuKeyPage *pages; // an stb_ds array
    uint32_t joint_count, mover_count;
    uint32_t rigid_rig; // where a GpuRig of zeros is
    bool has_rest_pose, is_uploaded;
} GpuAnimation;

// Uploads it, unless it is there or nothing moves. The poses are valid once it has been animated.
void gpu_animation_upload(GpuAnimation *animation, Gpu *gpu, const Layout *layout);

// Makes sure of the rigs and the poses, for objects that a caller will pose.
void gpu_animation_add_poses(GpuAnimation *animation, Gpu *gpu, const Layout *layout);

void gpu_animation_destroy(GpuAnimation *animation);
