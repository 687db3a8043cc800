// One round of a hierarchy's construction, which halves the triangles.
#pragma once

#include "lib/layout/lod/source.h"
#include "lib/layout/virtual/hierarchy.h"

// A group's simplification: at this error, a uniform cut loses this many triangles.
typedef struct {
    float error;
    uint32_t removed;
} Reduction;

typedef struct {
    Hierarchy hierarchy;
    LodSource source;
    uint32_t *roots;       // an stb_ds array: the clusters without a parent so far
    Reduction *reductions; // an stb_ds array
} Construction;

// Groups the roots, and replaces each group that can be simplified by new roots.
void run_round(Construction *construction, uint32_t round_number);
