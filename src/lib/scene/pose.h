#pragma once

#include "lib/scene/scene.h"

// A clip's joint matrices and morph weights at one moment, as stb_ds arrays.
typedef struct {
    Transform *joints;
    float *weights;
} Pose;

Pose pose_at(const Scene *scene, uint32_t clip, Moment moment);
void pose_free(Pose *pose);

// At most `most` poses that stand for all that the clip reaches, the rest pose first. An stb_ds
// array, for poses_free.
Pose *pose_samples(const Scene *scene, uint32_t clip, uint32_t most);
void poses_free(Pose *poses);

// Writes each vertex's position and normal, morphed and then skinned. The object's transform is
// still to be applied. `normals` may be NULL.
void pose_vertices(const Mesh *mesh, const Pose *pose, vec3s *positions, vec3s *normals);
