// Ever coarser versions of a mesh, each with the size of a pixel from which on it may be drawn.
#pragma once

#include "lib/layout/lod/setting.h"

enum { MAX_LOD_LEVELS = 32 };

typedef struct {
    uint32_t first_index, index_count;
    float error; // in the mesh's units; 0 for level 0, and rising
} LodLevel;

// The arrays are stb_ds arrays of plain numbers.
typedef struct {
    Vertex *vertices;  // the mesh's, then those that the levels add
    uint32_t *sources; // per vertex: the mesh's vertex whose skin and morphs it has
    uint32_t *indices; // level after level
    uint32_t level_count;
    LodLevel levels[MAX_LOD_LEVELS]; // level 0 is all the mesh's triangles; see stand_in.h for
                                     // empty ones
} LodChain;

// Without a setting there is only level 0. A rigid mesh's levels stay within its box and its
// sphere. A deforming mesh's vertices stay within lod_slack() of the ones that they follow.
LodChain lod_chain_build(const Mesh *mesh, const LodSetting *setting);
void lod_chain_free(LodChain *chain);

float lod_slack(const Mesh *mesh);

static inline uint32_t *level_indices(const LodChain *chain, uint32_t level)
{
    return chain->indices + chain->levels[level].first_index;
}
