// The simplifier that chains and hierarchies share.
#pragma once

#include "lib/layout/bounds.h"
#include "lib/layout/lod/surface.h"

typedef struct {
    Confines confines;
    bool rigid;         // so vertices may move
    bool tile;          // the border meets another object's, and a gap would show the sky
    bool thorough;      // try the slow collapser even if the quick one does well
    uint32_t fit_below; // results with fewer triangles get their vertices fitted to the source
} SimplifyOptions;

typedef struct {
    Patch patch; // empty if nothing could be removed; its origins are those of the source's patch
    float error; // against the source
} Simplified;

// Makes a result for each goal, a number of triangles, or as near to it as it can get. The goals
// come largest first. Pinned points stay, and so does the border between them.
void simplify_surface(const Surface *source, const SimplifyOptions *options, const uint32_t *goals,
                      uint32_t count, Simplified *results);

// The error of a simplification whose source had an error already. It is above both.
float error_after(float source_error, float step_error, const Confines *confines);
