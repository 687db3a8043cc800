// The error of a simplified patch: the smallest size of a pixel from which on a viewer cannot tell
// it from the original. Both are drawn from several sides, and compared block by block.
#pragma once

#include "lib/layout/lod/simplify.h"

enum { MAX_MEASURED = 48 };

// Writes an error for each level, in the mesh's units. It is infinite if the level would show even
// from far away, among many copies. The original is a whole mesh, or else a hierarchy's group,
// whose changes add up with those of the steps before and after.
void measure_levels(const LodSource *source, const Patch *original, const Simplified *levels,
                    uint32_t count, bool whole_mesh, float *errors);
