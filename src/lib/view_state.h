// What one view of the scene keeps from frame to frame. A program that draws several views a frame
// has one for each, and points the renderer at it before it draws that view.
#pragma once

#include "lib/passes/pyramid.h"
#include "lib/passes/shadows.h"
#include "lib/passes/visibility.h"

typedef struct {
    Target target;
    Pyramid pyramid;
    Visibility visibility;
    ShadowMaps shadows;
    Texture *latest_depth; // the target's, or the visibility buffer's while that has more
} ViewState;

// Its textures and buffers belong to `gpu`, and get their storage when first used.
ViewState view_state_create(Gpu *gpu);
