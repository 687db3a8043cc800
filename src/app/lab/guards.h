// Guard words after the end of each list. Most drivers drop a write past a buffer's end without a
// word, so the buffers are made longer than their lists.
#pragma once

#include "lib/renderer.h"

// An empty list of this size, and its guard.
void guarded_create(Gpu *gpu, Buffer *buffer, size_t bytes);

// For all the lists of a new renderer.
void guards_place(Renderer *r);

// Leaves the error alone unless a guard has been written to.
bool guards_check(Renderer *r, Error *error);
