// What layout must know of how each object moves. For one that stands still, the answers are
// those of its one transform.
#pragma once

#include "lib/layout/bounds.h"
#include "lib/scene/scene.h"

enum { WINDING_MIRRORED = 1, WINDING_BOTH = 2 };

typedef struct ClipSweep ClipSweep;

typedef struct {
    const Scene *scene;
    const Mover **object_movers; // per object, or NULL if nothing moves
    ClipSweep *sweeps;           // per clip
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
float motion_rest_key(const Motion *motion, uint32_t object);
Reach motion_reach(const Motion *motion, uint32_t object, vec3s center, float radius);

// Holds the mesh in every pose of the clip.
Bounds deformed_bounds(const Mesh *mesh, const Clip *clip);
