#pragma once

#include "lib/layout/layout.h"

// stb_ds arrays.
typedef struct {
    GpuMover *movers;
    GpuRig *rigs; // per model
    GpuInfluence *influences;
    float *keys;
} AnimationLayout;

AnimationLayout pack_animation(const Layout *layout);
void animation_layout_free(AnimationLayout *animation);
