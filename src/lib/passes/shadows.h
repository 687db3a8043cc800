// The sun's shadow maps. Each cascade is one more view, culled and drawn by the same passes as the
// camera's.
#pragma once

#include "lib/layout/cascades.h"
#include "lib/passes/view.h"

typedef struct {
    Texture *maps;    // a layer for each cascade
    Buffer *uniforms; // GpuShadows, to look a point up in them
    Buffer *views[MAX_CASCADES];
} ShadowMaps;

ShadowMaps shadow_maps_create(Gpu *gpu);

// Sizes the maps, and tells shading where they lie.
void shadow_maps_place(Gpu *gpu, const Cascades *cascades, const ShadowMaps *shadows);

// For clearing and drawing the part of a map that is in use.
RasterState cascade_raster(const ShadowMaps *shadows, const Cascades *cascades, uint32_t index);
