// Anti-aliasing over time: each frame samples its pixels at another place, and a picture that
// stands still becomes the mean of AA_SAMPLES frames.
#pragma once

#include "lib/passes/view.h"

typedef struct {
    Texture *sample;      // this frame's picture, tone-mapped
    Texture *pictures[2]; // the last result and the next
    Texture *sums, *hashes;
    Buffer *uniforms;

    GpuView last_view;     // without its sample's offset
    uint32_t last_update;  // of the objects, that the last frame showed
    uint32_t frames;       // since the last restart
    uint32_t still_frames; // in which the camera has not moved
} Antialiasing;

Antialiasing antialiasing_create(Gpu *gpu);

// The next frame takes nothing from earlier ones.
static inline void antialiasing_restart(Antialiasing *aa)
{
    aa->frames = 0;
}

// Whether a few more frames would finish the picture.
static inline bool antialiasing_is_settling(const Antialiasing *aa)
{
    return aa->frames == 1 ||
           (aa->frames > 1 && aa->still_frames > 0 && aa->still_frames < AA_SAMPLES);
}

// Before a frame: moves the view's projection to this frame's sample. Pixels are compared with
// earlier frames to find what has changed; `scene_changed` stands in until there are enough.
void choose_sample(Gpu *gpu, const GpuScene *scene, Antialiasing *aa, GpuView *view,
                   bool scene_changed);

// From aa->sample and the history into `color`. With `identities`, it follows moving objects.
void antialias(Gpu *gpu, const GpuScene *scene, const View *view, const Antialiasing *aa,
               Buffer *picture, Texture *depth, Texture *identities, Texture *color);
