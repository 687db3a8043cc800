// See-through surfaces, in the right order at each pixel. Two draws keep each pixel's nearest few
// as layers, and a compute pass shades those and puts them over the opaque picture.
#pragma once

#include "lib/passes/lists.h"
#include "lib/passes/shading.h"

typedef struct {
    Texture *depths, *contents; // a layer of these for each layer of surfaces
    Texture *opaque_picture;    // with blurred mipmaps, to see through transmissive surfaces
} PixelLayers;

PixelLayers layers_create(Gpu *gpu);

// Returns how many layers a pixel has: MAX_LAYERS, or fewer in a very large picture.
uint32_t layers_reserve(Gpu *gpu, const View *view, const Shading *shading,
                        const PixelLayers *layers);

// `depth` is the opaque objects' depth buffer, and `latest_depth` that or the merged one. If
// `shading` identifies, so do the layers; else they are shaded at once. With WITH_LAYERS in it, the
// cluster passes have left the small triangles to be drawn here, in compute.
void draw_layers(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                 Commands commands, const Lists *lists, Texture *depth, Texture *latest_depth,
                 const PixelLayers *layers);

void composite_layers(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                      const PixelLayers *layers, Texture *depth, Texture *radiance);
