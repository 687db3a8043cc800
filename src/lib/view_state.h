// What one view of the scene keeps from frame to frame. A program that draws several views a frame
// has one for each, and points the renderer at it before it draws that view.
#pragma once

#include "lib/passes/ambient.h"
#include "lib/passes/antialias.h"
#include "lib/passes/blend.h"
#include "lib/passes/pyramid.h"
#include "lib/passes/shadows.h"
#include "lib/passes/visibility.h"

typedef struct {
    Target target;
    Texture *radiance;     // the shaded picture, before it is tone-mapped
    Texture *latest_depth; // the target's, or the visibility buffer's while that has more
    Buffer *picture;       // GpuPicture
    Pyramid pyramid;
    Visibility visibility;
    PixelLayers layers;
    ShadowMaps shadows;
    AmbientOcclusion ambient;
    Antialiasing antialiasing;
    struct {
        uint64_t edits;
        double seconds;
        bool animated;
    } drawn; // the scene's state in the last frame
} ViewState;

// Its textures and buffers belong to `gpu`, and get their storage when first used.
ViewState view_state_create(Gpu *gpu);
