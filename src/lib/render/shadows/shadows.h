// The sun's shadows: each cascade is one more view, culled and drawn by the core passes.
#pragma once

#include "lib/render/renderer.h"

// Whether this frame has them.
bool shadows_are_on(const Renderer *r);

// Draws the maps, if so, and binds them for shading. Leaves another view and framebuffer in use.
void draw_shadows(Renderer *r, const Shot *shot);
