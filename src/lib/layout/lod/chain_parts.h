// The steps of lod_chain_build, for a hierarchy, which makes its chain's first levels itself.
#pragma once

#include "lib/layout/lod/lod_chain.h"
#include "lib/layout/lod/simplify.h"

// A copy of the mesh, as level 0.
LodChain lod_chain_start(const Mesh *mesh);

// A deforming mesh is simplified between these two. They leave a rigid one as it is.
void lod_chain_pose(const LodChain *chain, const Mesh *mesh, const Confines *confines);
void lod_chain_unpose(const LodChain *chain, const Mesh *mesh);

// How many of the patch's vertices differ from their origins in the chain.
uint32_t lod_chain_count_new(const LodChain *chain, const Patch *patch);

// Adds room for vertices, and returns the first.
uint32_t lod_chain_grow(LodChain *chain, uint32_t count);

// Writes those vertices from `first_vertex` on, and the patch's triangles to `indices`.
void lod_chain_adopt(const LodChain *chain, const Patch *patch, uint32_t first_vertex,
                     uint32_t *indices);

// Simplifies the last level further, down to a dozen triangles.
void lod_chain_extend(LodChain *chain, const Confines *confines, bool rigid);
