#pragma once

#include "lib/frame_setup.h"

// Draws into r->state->target and returns without waiting for the GPU; the frame's report follows
// in r->reports. A failure spoils only this frame.
bool frame_draw(Renderer *r, const Settings *settings, const Viewpoint *viewpoint, Error *error);

// Its three steps, for code that draws the opaque objects in another way. If the first fails, the
// others are left out.
bool frame_begin(Frame *frame, Renderer *r, const Settings *settings, const Viewpoint *viewpoint,
                 Error *error);
void frame_draw_opaque(const Frame *frame);
bool frame_end(const Frame *frame, Error *error);
