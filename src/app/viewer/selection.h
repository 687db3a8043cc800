// The selected object. Questions about it are queued after a frame, and their answers are taken
// when they have arrived, so no frame waits. Knows no window.
#pragma once

#include "app/inspect/download.h"
#include "app/inspect/explanation.h"
#include "app/inspect/query.h"

// It starts as zeros.
typedef struct {
    bool has_object;
    uint32_t object;  // in the scene
    bool whole_batch; // is outlined
    bool is_explained;
    Explanation explanation;

    bool wants_pick;
    vec2s pick_at;
    Download picked, answer;
    double asked_at;
} Selection;

// Frees it, and leaves nothing selected.
void selection_free(Selection *selection);

// NO_OBJECT selects nothing.
void selection_set(Selection *selection, uint32_t object, bool whole_batch);

// Selects what the next frame shows there: in shares of its width and height, from the top left.
void selection_pick(Selection *selection, vec2s place);

// Whether a pick or the first explanation is still on its way.
bool selection_is_pending(const Selection *selection);

// After each frame. It outlines the selection in the frame's picture, and finds it in `draws`.
void selection_update(Selection *selection, const DrawnFrame *frame, const LoggedDraw *draws);
