#pragma once

#include "lib/gpu/pass.h"

// From exposed radiance to sRGB. Unlit colours stay as they are.
void tone_map(Gpu *gpu, Texture *radiance, Texture *color);
