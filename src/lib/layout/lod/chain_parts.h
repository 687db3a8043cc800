// The steps of lod_chain_build, for a hierarchy, which makes its chain's first levels itself.
#pragma once

#include "lib/layout/lod/lod_chain.h"
#include "lib/layout/lod/measure.h"

// A copy of the mesh, as level 0.
LodChain lod_chain_start(const Mesh *mesh);

// These triangles of the chain's vertices, with hairline gaps closed.
Patch lod_chain_gather(const LodChain *chain, const LodSource *source, const uint32_t *indices,
                       uint32_t index_count);

// How many of the patch's vertices differ from their origins in the chain.
uint32_t lod_chain_count_new(const LodChain *chain, const Patch *patch);

// Adds room for vertices, and returns the first.
uint32_t lod_chain_grow(LodChain *chain, uint32_t count);

// Writes those vertices from `first_vertex` on, and the patch's triangles to `indices`.
void lod_chain_adopt(const LodChain *chain, const Patch *patch, uint32_t first_vertex,
                     uint32_t *indices);

// Adds a level whose indices are still to be written.
void lod_chain_add_level(LodChain *chain, uint32_t index_count, float error);

// Simplifies the last level further, as far as it stays faithful.
void lod_chain_extend(LodChain *chain, const LodSource *source);

// The error of a step from a mesh that had an error already. It is above both.
float error_after(float before, float step);
