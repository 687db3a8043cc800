// A visibility buffer (Burns and Hunt, 2013) filled by two rasterisers: compute for small
// triangles, the hardware for the rest.
#pragma once

#include "lib/render/renderer.h"

void begin_visibility(Renderer *r);

// Has the hardware record the commands' triangles, and makes the nearer of the two
// rasterisers' depths the target's latest.
void identify_commands(Renderer *r, const View *view);

// Shades each covered pixel once.
void shade_visibility(Renderer *r, const View *view);

// Puts that depth into the depth buffer, for later draws to test against. Only a full-screen draw
// can, which is slow, so a frame that draws nothing more leaves it out.
void store_merged_depth(Renderer *r);
