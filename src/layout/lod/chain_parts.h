// The steps of lod_chain_build, for a hierarchy, which makes its chain's first levels itself.
#pragma once

#include "layout/lod/lod_chain.h"
#include "layout/lod/simplify.h"

// A copy of the mesh, as level 0.
LodChain lod_chain_start(const Mesh *mesh);

// Adds those of the patch's vertices that differ from their origins in the chain. Returns each
// vertex's place in the chain; the caller frees that.
uint32_t *lod_chain_adopt(LodChain *chain, const Patch *patch);

// Simplifies the last level further, down to a dozen triangles.
void lod_chain_extend(LodChain *chain, const Confines *confines, bool rigid);
