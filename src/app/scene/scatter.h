#pragma once

#include "lib/scene/scene.h"

// Replaces the scene's objects with `copies` copies of them all, spread over a plain, each turned
// and at a phase of its own, and its cameras with one that looks over them.
bool scene_scatter(Scene *scene, uint32_t copies, Error *error);

uint32_t scatter_most_copies(const Scene *scene, SceneCapacity capacity);
