// The simplifier that chains and hierarchies share.
#pragma once

#include "layout/lod/surface.h"

// The box of the whole mesh, and its sphere about the box's centre. No vertex leaves either.
typedef struct {
    Box box;
    float radius;
} Confines;

Confines confines_of(const Vertex *vertices, const uint32_t *indices, uint32_t index_count);

typedef struct {
    uint32_t triangles;
    Confines confines;
    bool rigid; // so vertices may move
    bool fit;   // spend time on moving them closer to the surface
    bool tile;  // the border meets another object's, and a gap would show the sky
} SimplifyGoal;

typedef struct {
    Patch patch; // empty if nothing could be removed; its origins are those of the source's patch
    float error; // against the source
} Simplified;

// Gets as near to the goal as it can. Pinned points stay, as do the edges between two of them.
Simplified simplify_surface(const Surface *source, const SimplifyGoal *goal);

// The error of a simplification whose source had an error already. It is above both.
float error_after(float source_error, float step_error, const Confines *confines);
