// Stores objects so that neighbours in space are neighbours in memory, and bounds them in groups.
#pragma once

#include "lib/layout/animation/motion.h"
#include "lib/layout/layout.h"

// Fills `objects`, `scene_objects`, `groups` and `bounds`. Needs the models' bounds.
void pack_objects(Layout *layout, const uint32_t *object_models, const Motion *motion);
