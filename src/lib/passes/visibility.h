// A visibility buffer (Burns and Hunt, 2013) filled by two rasterisers: compute for small
// triangles, in cull_clusters, and the hardware for the rest.
#pragma once

#include "lib/passes/lists.h"
#include "lib/passes/shading.h"

typedef struct {
    Buffer *pixels;      // compute's half: a depth and a triangle's number
    Texture *identities; // the hardware's half: an object and a place in the index buffer
    Texture *depth;      // the nearer of the two
} Visibility;

Visibility visibility_create(Gpu *gpu);
void clear_visibility(Gpu *gpu, const GpuScene *scene, const View *view,
                      const Visibility *visibility);

// Has the hardware record the commands' triangles, and brings visibility->depth up to date.
void identify_commands(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                       Commands commands, Texture *hardware_depth, const Visibility *visibility);

// Shades each covered pixel once.
void shade_visibility(Gpu *gpu, const GpuScene *scene, const View *view, const Shading *shading,
                      const Visibility *visibility, const Lists *lists, Texture *color);

// Puts the merged depth into a depth buffer, for later draws to test against. Only a full-screen
// draw can, which is slow, so a frame that draws nothing more leaves it out.
void store_depth(Gpu *gpu, const Visibility *visibility, Texture *depth);
