// Small animations, made without a file.
#pragma once

#include "lib/scene/scene.h"

// A joint on a node of its own, which goes straight from position to position, one each second.
Joint add_sliding_joint(Scene *scene, const vec3s *positions, uint32_t count);

// Each returns the clip's index.
uint32_t add_clip(Scene *scene, const Joint *joints, uint32_t joint_count, const Track *weights,
                  uint32_t weight_count);

// A tree of nodes with every kind of track, at one period or several. It has a joint for each node,
// the deepest first, and one weight.
uint32_t add_random_clip(Scene *scene, uint64_t seed, uint32_t nodes);

// Puts the object where the mover has it at rest.
void add_resting_mover(Scene *scene, Mover mover);
