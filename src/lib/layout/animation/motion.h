// What layout must know of how each object moves. For one that stands still, the answers are
// those of its one transform.
#pragma once

#include "lib/layout/animation/sweep.h"
#include "lib/layout/bounds.h"
#include "lib/scene/scene.h"

// An object that FLIPS is MIRRORED or not as it is at rest, and the other at some time.
enum { WINDING_MIRRORED = 1, WINDING_FLIPS = 2 };

typedef struct {
    const Scene *scene;
    const Mover **object_movers; // per object, or NULL if nothing moves
    uint32_t *mover_poses;       // per mover: where its pose starts
    Sweeps sweeps;
} Motion;

// A sphere that holds an object at all times, and its largest scale at any time.
typedef struct {
    vec3s center;
    float radius, scale;
} Reach;

Motion motion_analyse(const Scene *scene);
void motion_free(Motion *motion);

uint32_t motion_winding(const Motion *motion, uint32_t object);
uint32_t motion_deforming_clip(const Motion *motion, uint32_t object); // 0 for a rigid mesh
uint32_t motion_pose(const Motion *motion, uint32_t object);           // for GpuObject.pose
Reach motion_reach(const Motion *motion, uint32_t object, vec3s center, float radius);

// Holds the mesh in every pose of the clip.
Bounds deformed_bounds(const Motion *motion, const Mesh *mesh, uint32_t clip);

// A pose is three vec4s for each joint, and then the weights. Poses lie in the order of the movers
// that first use them.
static inline uint32_t pose_size(const Clip *clip)
{
    return 3 * clip->joint_count + (clip->weight_count + 3) / 4;
}
