#pragma once

#include "lib/frame.h"

// A frame with every object at full detail and no culling at all, through the rasteriser of the
// settings' method or, for compute, the hardware's. It goes in short submissions, so that no
// watchdog takes it for a hang.
bool draw_unculled(Renderer *r, const Settings *settings, const Viewpoint *viewpoint, Error *error);
