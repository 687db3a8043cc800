#pragma once

#include "lib/layout/records.h"
#include "lib/scene/camera.h"

typedef struct {
    Camera camera;
    uint32_t width, height;
    bool keep_outside_frustum;
    float max_distance; // 0 for none
    float lod_error;    // in pixels
    uint32_t subpixel_bits;
} ViewDescription;

// A test that is switched off gets values that everything passes, so shaders need no flags.
GpuView view_pack(const ViewDescription *description);
