// Ever coarser versions of a mesh, each with how far it strays from the original.
#pragma once

#include "lib/scene/mesh.h"

enum { MAX_LOD_LEVELS = 32 };

typedef struct {
    uint32_t *indices; // into the chain's vertices
    float error;       // in the mesh's units; 0 for level 0, and rising
} LodLevel;

// The arrays are stb_ds arrays.
typedef struct {
    Vertex *vertices;
    uint32_t *sources; // per vertex: the mesh's vertex whose skin and morphs it has
    LodLevel *levels;  // level 0 is all the mesh's triangles; none is empty unless that is
} LodChain;

// With `simplify` false there is only level 0. The mesh's bounds hold for every level: a rigid
// mesh's vertices stay within its box and its sphere, and a deforming mesh's do not move at all.
LodChain lod_chain_build(const Mesh *mesh, bool simplify);
void lod_chain_free(LodChain *chain);
