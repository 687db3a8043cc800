#pragma once

#include "lib/renderer.h"

// Whether the GPU's poses, and its `objects`, are what the CPU makes of the viewpoint's time.
bool check_motion(Renderer *r, const GpuObject *objects, const Viewpoint *viewpoint, Error *error);
