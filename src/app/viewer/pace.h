// Chooses how large the default scene is. A GPU starts with all of it, so that a fast one loses no
// time, and steps down only if its first frames are slow. Knows no GL.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { PACE_SAMPLES = 5 };

typedef struct {
    uint32_t objects;
    bool half_resolution;
    bool plain; // without anti-aliasing and ambient occlusion, and shaded in the draws
    bool settled;
    uint32_t frames;
    double slowness; // the least of the samples: a hiccup slows some frames, a slow GPU all
} Pace;

Pace pace_start(bool software);

// Takes a frame's time. True if it has chosen anew.
bool pace_measure(Pace *pace, double frame_ms);
