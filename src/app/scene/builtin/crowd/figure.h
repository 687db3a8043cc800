// A walking figure: its body, its clothes and its gait.
#pragma once

#include "base/random.h"
#include "lib/scene/scene.h"

// The walk follows a circle of this radius round the figure's origin.
#define WALK_RADIUS 1.5f

// A skinned mesh, dressed at random by its vertex colours.
uint32_t figure_add_mesh(Scene *scene, Random *random);

// One lap. `way` is 1 for a walk that bends left and -1 for right.
uint32_t figure_add_walk(Scene *scene, float seconds_per_stride, float way);
