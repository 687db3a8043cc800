// Blended materials: culled and sorted back to front on the GPU, and drawn by one more call.
#pragma once

#include "lib/render/renderer.h"

// Over the finished opaque picture of `opaque`. A scene without any costs nothing.
void draw_blended(Renderer *r, const View *opaque);
