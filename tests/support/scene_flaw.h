#pragma once

#include "lib/scene/scene.h"

// The first promise of scene/scene.h that the scene breaks, or NULL.
const char *scene_flaw(const Scene *scene);
