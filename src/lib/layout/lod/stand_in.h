// From afar, an assembly is simplified and measured as one mesh, its stand-in. What the parts hide
// of each other is left out, and the picture that is judged is the one that a viewer sees. Each of
// the stand-in's levels is then divided among the parts, which keep their objects and materials.
#pragma once

#include "lib/layout/lod/assemblies.h"
#include "lib/layout/lod/lod_chain.h"

typedef struct {
    Mesh mesh;       // in the assembly's space
    uint32_t *parts; // per vertex, as an stb_ds array
} StandIn;

typedef struct {
    const Part *part;
    LodChain *chain;
    uint32_t first_level; // the first that has its triangles in the chain
} PartChain;

StandIn stand_in_merge(const Scene *scene, const PartChain *chains, uint32_t count);
void stand_in_free(StandIn *stand_in);

// Replaces the coarse levels of the parts' chains with their shares of the stand-in's `levels`.
// A share may be empty, may be larger than the level before, and may leave the part's box.
void stand_in_divide(const StandIn *stand_in, const LodChain *levels, const PartChain *chains,
                     uint32_t count);
