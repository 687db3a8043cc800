#pragma once

#include "lib/scene/scene.h"

// The shader defines, separated by spaces, that name what the scene uses. The caller frees them.
char *scene_features(const Scene *scene);
