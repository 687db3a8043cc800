#pragma once

#include "lib/scene/image.h"

// Rewrites the alpha of an RGBA8 image's first COVERAGE_MIPMAPS, so that in any region, and for any
// cutoff, as large a share of their texels passes as passes of level 0. Level 0 counts as the GPU
// magnifies it: interpolated, unless `nearest`.
void keep_coverage(const Image *image, bool nearest);
