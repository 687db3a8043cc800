// The Hi-Z pyramid: each texel holds the farthest depth of the pixels under it.
#pragma once

#include "lib/passes/view.h"

typedef struct {
    Texture *texture; // its sides are powers of two, at least the picture's
    Buffer *view;     // the GpuPyramidView that it was built from
} Pyramid;

Pyramid pyramid_create(Gpu *gpu);

// For a picture of the view's size. A new one hides nothing.
void pyramid_resize(Gpu *gpu, const View *view, const Pyramid *pyramid);

uint32_t pyramid_levels(uint32_t width, uint32_t height);

// From the depth as it stands.
void build_pyramid(Gpu *gpu, const View *view, Texture *depth, const Pyramid *pyramid);

// Its texture alone, where the GPU writes the view.
void reduce_depth(Gpu *gpu, Texture *depth, Texture *texture);
