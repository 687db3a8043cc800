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
Shot first_shot(const Stage *stage);
Picture picture_take(Stage *stage, const Settings *settings, const Shot *shot);
void picture_free(Picture *picture);

// Takes the same shot in another way. Zero means the same bits in every depth and every colour.
uint32_t pixels_changed(Stage *stage, const Settings *settings, const Shot *shot,
                        const Picture *from);

uint32_t add_tint(Scene *scene, vec3s color, float alpha);
Stage *grid_stage(uint32_t objects, uint32_t batches);
