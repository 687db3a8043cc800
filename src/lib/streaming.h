// Each frame tells the CPU how full the cluster stage's lists were, and which pages it wanted. That
// arrives some frames later. The lists then grow, and the pages are read. No frame waits for any of
// it, unless the caller asks with renderer_catch_up.
#pragma once

#include "lib/renderer.h"

// The three steps of a frame: before it is set up, once its timing has begun, and after its passes.
void streaming_begin_frame(Renderer *r, const Settings *settings);
void stream_pages(Renderer *r);
PageReport streaming_end_frame(Renderer *r);

typedef enum {
    FRAME_IS_COMPLETE,
    FRAME_CAN_IMPROVE,    // so draw it again
    FRAME_EXCEEDS_BUDGET, // its pages do not fit
} Completeness;

typedef struct {
    bool same_picture; // as the frame before, whose pages must therefore stay too
    bool fills;        // also reads the pages that nothing has wanted, if all fit
} CatchUp;

// Waits for the last frame, and gets what it lacked.
Completeness renderer_catch_up(Renderer *r, CatchUp how);

// Before a draw outside a frame, without the cluster stage. Unless a budget has been set, or the
// scene is too large, it then has the finest levels of large meshes and not their stand-ins.
void renderer_prepare_whole_draw(Renderer *r);

PageReport renderer_pages(const Renderer *r);
