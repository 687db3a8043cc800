// The simplifier that chains and hierarchies share. It takes the cheapest step again and again: an
// edge collapse, or the merging of two cards. What a result looks like is for measure.h to say.
#pragma once

#include "lib/layout/lod/patch.h"

typedef struct Simplifier Simplifier;

typedef struct {
    // Per vertex of the patch, or NULL. Pinned vertices stay, and so does a border between them.
    const bool *pinned;
    float move_above;     // see collapse_estimate
    const float *exposed; // per triangle, or NULL: see exposure.h
} SimplifyOptions;

typedef struct {
    Patch patch;
    float deviation; // about the farthest that any surface or outline has moved, in unit space
} Simplified;

// The source and the patch must outlive it.
Simplifier *simplifier_start(const LodSource *source, const Patch *patch, SimplifyOptions options);
void simplifier_free(Simplifier *simplifier);

// Goes on until at most `goal` triangles are left, or no step is. From `enough` triangles down, it
// also stops before a step that would cost far more than any so far. Returns how many are left.
uint32_t simplifier_reduce(Simplifier *simplifier, uint32_t goal, uint32_t enough);

Simplified simplifier_result(const Simplifier *simplifier);
