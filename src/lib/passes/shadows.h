// The sun's shadow maps. They are drawn after the camera's depth, so the GPU knows which slices of
// the view hold a surface, and where in each map a shadow could be seen. Each cascade is then one
// more view, culled and drawn by the same passes as the camera's.
#pragma once

#include "lib/layout/cascades.h"
#include "lib/passes/pyramid.h"

typedef struct {
    Texture *maps;    // a layer for each cascade
    Buffer *uniforms; // GpuShadows, to look a point up in them
    Buffer *slices, *slice_counts, *receiver_tiles;

    // Of the cascades being drawn
    Buffer *view;
    Texture *receivers;
    Pyramid pyramid; // of those
} ShadowMaps;

ShadowMaps shadow_maps_create(Gpu *gpu);

// Sizes the maps for these slices, for rasterise_casters or for the hardware to draw, `together`
// cascades at a time.
void shadow_maps_reserve(Gpu *gpu, const Slices *slices, bool in_compute, uint32_t together,
                         const ShadowMaps *shadows);

// Takes the cascades from among the slices, and notes where their receivers are. `receivers` is a
// base with what glsl/shadows/receivers.glsl reads, for a picture the size of `depth`. With NULL
// for it, the cascades are spread over all slices.
void choose_cascades(Gpu *gpu, const Slices *slices, const Pass *receivers, const Texture *depth,
                     const ShadowMaps *shadows);

// Fills shadows->view and shadows->pyramid, and clears the maps that compute will draw. A cascade
// that was not needed gets a view of nothing.
void begin_cascades(Gpu *gpu, uint32_t first, uint32_t count, const ShadowMaps *shadows);

RasterState cascade_raster(const ShadowMaps *shadows, uint32_t index);
