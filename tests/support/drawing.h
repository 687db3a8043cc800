// Small scenes, and pictures of them to compare.
#pragma once

#include "support/gpu.h"
#include "support/scenes.h"

typedef struct {
    Image color;
    float *depth;
    FrameReport report;
} Picture;

Settings plain_settings(const Method *method);
Viewpoint first_viewpoint(const LoadedScene *loaded);
Picture picture_take(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint);
void picture_free(Picture *picture);

// Takes the same viewpoint in another way. Zero means the same bits in every depth and every
// colour.
uint32_t pixels_changed(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                        const Picture *from);

uint32_t add_tint(Scene *scene, vec3s color, float alpha);
LoadedScene *load_grid(uint32_t objects, uint32_t batches);
