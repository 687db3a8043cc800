#pragma once

#include "lib/renderer.h"

// Whether the GPU's poses, and its `objects`, are what the CPU makes of the shot's time.
bool check_motion(Renderer *r, const GpuObject *objects, const Shot *shot, Error *error);
