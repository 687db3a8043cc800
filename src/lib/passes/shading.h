// What the passes that shade have in common, and the pass that fills the background.
#pragma once

#include "lib/passes/lighting.h"
#include "lib/passes/target.h"
#include "lib/passes/view.h"

// The base of each pass that includes shading/show.glsl: the variant, the material table, the light
// and the shadow maps.
typedef Pass Shading;

// Enough for a pass that needs only to know where a surface is cut out.
Shading depth_only(const Shading *shading);

// The same, for a shadow map.
Shading shadow_casting(const Shading *shading);

// Whether draws with it record triangles in a visibility buffer, rather than shade them.
bool identifies(const Shading *shading);

// Fills what nothing was drawn on with the sky, or with black.
void fill_background(Gpu *gpu, const GpuScene *scene, const View *view, const Lighting *lighting,
                     Buffer *picture, Texture *depth, Texture *color);
