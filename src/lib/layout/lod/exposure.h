// How much of each triangle can be seen from outside, past the others.
#pragma once

#include "lib/layout/lod/patch.h"

// Per triangle: its visible area in unit space, as a mean over all directions, and scaled to be the
// whole area on a convex solid. It is sampled, so only sums over a few samples' area mean much.
// The caller frees the result.
float *exposed_areas(const LodSource *source, const Patch *patch);
