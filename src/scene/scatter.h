#pragma once

#include "scene/scene.h"

// Replaces the scene's objects with `copies` copies of them all, spread over a plain, each turned
// and at a phase of its own, and its cameras with one that looks over them. Refuses, before it
// allocates, to make more than `object_limit` objects.
bool scene_scatter(Scene *scene, uint32_t copies, uint32_t object_limit, Error *error);
