// Bounds a skinned or morphed mesh in any one pose, in time that follows its joints and not its
// vertices. A skinned vertex is a weighted mean of where its joints take it, so it stays within the
// box around all that they do.
#pragma once

#include "lib/scene/mesh.h"
#include "lib/scene/transform.h"

// The arrays are stb_ds arrays.
typedef struct {
    Box box;               // of the mesh as it is
    Box *joint_boxes;      // of the vertices that each joint moves
    float *target_reaches; // how far each morph target moves a vertex at most
} PoseBounds;

void pose_bounds_build(PoseBounds *bounds, const Mesh *mesh, uint32_t joint_count);
void pose_bounds_free(PoseBounds *bounds);

// NULL stands for the identity, or for zeros.
Box pose_box(const PoseBounds *bounds, const Transform *joints, const float *weights);
