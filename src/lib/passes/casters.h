// A depth-only rasteriser in compute, which draws a shadow map in place of the hardware. It takes
// the same commands. It skips the tiles in which no shadow can be seen, and most casters' triangles
// cover a texel or none, which costs it far less.
#pragma once

#include "lib/passes/lists.h"
#include "lib/passes/shading.h"
#include "lib/passes/shadows.h"

// After begin_cascades: draws those cascades' maps.
void rasterise_casters(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                       Commands commands, const Lists *lists, const ShadowMaps *shadows);
