#pragma once

#include "lib/layout/layout.h"

// What the vertex shader needs to deform each model: see GpuRig. An stb_ds array.
uint32_t *pack_rigs(const Layout *layout);
