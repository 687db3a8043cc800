// A scene's lights and its panorama, on the GPU.
#pragma once

#include "lib/gpu/buffers.h"
#include "lib/gpu/textures.h"
#include "lib/layout/layout.h"
#include "lib/layout/lighting.h"

typedef struct {
    Buffer *lights;
    LightCounts counts;
    Texture *panorama;
    uint32_t panorama_uploads; // so that what is made from it can tell when it is out of date
} GpuLights;

// Uploads both.
GpuLights gpu_lights_create(Gpu *gpu, const Layout *layout);

// Replaces the one that is there.
void gpu_panorama_upload(GpuLights *lights, Gpu *gpu, const Panorama *panorama);
