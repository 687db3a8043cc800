#pragma once

#include "lib/render/renderer.h"

// Draws into r->target and returns without waiting for the GPU; the frame's report follows in
// r->reports. A failure spoils only this frame.
bool frame_draw(Renderer *r, const Settings *settings, const Shot *shot, Error *error);

// The view that frame_draw takes of the opaque objects.
View frame_view(const Renderer *r, const Settings *settings, const Shot *shot);
