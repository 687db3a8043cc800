// The error of a simplified patch: the smallest size of a pixel from which on a viewer cannot tell
// it from the original. Both are drawn from several sides, and compared block by block.
#pragma once

#include "lib/layout/lod/simplify.h"

enum { MAX_MEASURED = 48 };

// Parts change levels at slightly different distances, and the eye must be outside them all. So a
// stand-in is drawn only where its radius is 64 pixels or less. In unit space.
static inline float least_error(const LodSource *source)
{
    return source->setting->paints ? 1.0f / 64 : 0;
}

// Writes an error for each level, in the mesh's units. It is infinite if the level would show even
// from far away, among many copies. The original is a whole mesh, or else a hierarchy's group,
// whose changes add up with those of the steps before and after.
void measure_levels(const LodSource *source, const Patch *original, const Simplified *levels,
                    uint32_t count, bool whole_mesh, float *errors);
