// Two-phase occlusion culling (Haar and Aaltonen, "GPU-Driven Rendering Pipelines", 2015).
#pragma once

#include "lib/render/renderer.h"

typedef void DrawSurvivors(Renderer *r, const View *view);

// Culls, then calls `draw`. With CULL_OCCLUSION it does so twice: for what the last frame's depth
// does not hide, then for those of the rest that this frame's depth does not hide either.
void cull_and_draw(Renderer *r, const View *view, DrawSurvivors *draw);
