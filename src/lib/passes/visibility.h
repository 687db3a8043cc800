// A visibility buffer (Burns and Hunt, 2013): the draws record which triangle each pixel shows, and
// a compute pass then shades each pixel once. compute-raster adds a second rasteriser, in
// cull_clusters, for the small triangles.
#pragma once

#include "lib/passes/lists.h"
#include "lib/passes/shading.h"

typedef struct {
    Texture *identities; // an object and a place in the index buffer

    Buffer *pixels;     // what the compute rasteriser has drawn: a depth and a triangle's number
    Texture *depth;     // the nearer of that and the hardware's
    Buffer *tile_marks; // where the hardware has drawn
} Visibility;

Visibility visibility_create(Gpu *gpu);

// Shades each pixel that `depth` shows covered. `ambient` is the ambient occlusion, or NULL.
void shade_visibility(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                      const Visibility *visibility, const Lists *lists, Texture *depth,
                      Texture *ambient, Texture *color);

// The rest is for compute-raster alone.
void clear_visibility(Gpu *gpu, const View *view, const Visibility *visibility);

// For the other methods, `pixels` holds the depths of glsl/clusters/occluders.glsl.
void clear_occluders(Gpu *gpu, const View *view, const Visibility *visibility);

// Takes the place of clear_depth. After a compute-raster frame, it clears only what that drew.
void clear_hardware_depth(Gpu *gpu, const Visibility *visibility, Texture *depth);

// Brings visibility->depth up to date, and after the last phase the identities too.
void merge_rasterisers(Gpu *gpu, const GpuScene *scene, const View *view, const Lists *lists,
                       Texture *hardware_depth, bool is_last_phase, const Visibility *visibility);

// Puts the merged depth into a depth buffer, for later draws to test against. Only a full-screen
// draw can, which is slow, so a frame that draws nothing more leaves it out.
void store_depth(Gpu *gpu, const Visibility *visibility, Texture *depth);
