#pragma once

#include "lib/layout/layout.h"
#include "lib/settings.h"

// Whether the GPU's objects stand where their clips put them at the shot's time.
bool check_motion(const Layout *layout, const GpuObject *objects, const Shot *shot, Error *error);
