// The work of the animation pass, as flat lists. All arrays are stb_ds arrays.
#pragma once

#include "lib/layout/layout.h"

// As many keys as one storage block holds, and the samples that read them. Most scenes have one.
typedef struct {
    float *keys; // NULL if one track alone is larger than a page may be
    size_t key_bytes;
    GpuSample *samples;
} KeyPage;

typedef struct {
    KeyPage *pages;
    GpuTrack *tracks;
    GpuLink *links;
    GpuJoint *joints;
    Transform *offsets; // of the scene's animated nodes, and then of its joints
    GpuMover *movers;
    vec4s *poses; // and then the links' placements; all that no track moves is filled in
} AnimationLayout;

AnimationLayout pack_animation(const Layout *layout, size_t page_bytes);
void animation_layout_free(AnimationLayout *animation);

// The CPU's twin of the pass: what becomes of the mover's object, which is stored at `index`.
GpuObject moved_object(const Layout *layout, uint32_t index, const Mover *mover, Moment moment);
