// Ambient occlusion: how much of the sky's light the surfaces in the picture keep from each other.
#pragma once

#include "lib/gpu/pass.h"

// Both are half as wide and half as high as the picture.
typedef struct {
    Texture *open, *spare;
} AmbientOcclusion;

AmbientOcclusion ambient_occlusion_create(Gpu *gpu);

// `picture` is a base with what glsl/picture/picture.glsl reads. Returns the texture that
// glsl/ambient/occlusion.glsl looks a pixel up in.
Texture *find_ambient_occlusion(Gpu *gpu, const Pass *picture, Texture *depth,
                                const AmbientOcclusion *ao);
