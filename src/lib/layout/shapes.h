// The shapes of a scene's meshes, each read from the cache or else built.
#pragma once

#include "lib/layout/shape.h"

// One per mesh, as an stb_ds array, made on all cores. It fails, with nothing to free, only if a
// mesh's source can no longer be read.
bool shapes_build(Shape **shapes, const Scene *scene, ShapeOptions options, Error *error);
void shapes_free(Shape *shapes);
