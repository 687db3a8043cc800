// The same bench over scenes of growing size.
#pragma once

#include "app/bench/bench.h"
#include "app/scene/open.h"

typedef enum { SWEEP_OBJECTS, SWEEP_BATCHES } SweepAxis;

extern const char *const SWEEP_NAMES[]; // ends with NULL

typedef struct {
    SweepAxis axis;
    Bench *points; // an stb_ds array, in rising order; all have the same methods in the same order
} Sweep;

// The scenes to time, as an stb_ds array. The size that `asked` gives, if any, is the last. A
// built-in scene is made at each size, and a file of `file_objects` is scattered.
SceneRequest *sweep_scenes(SweepAxis axis, const SceneRequest *asked, uint32_t file_objects,
                           const Capabilities *can);

uint32_t sweep_position(const Sweep *sweep, uint32_t point);
void sweep_free(Sweep *sweep);
