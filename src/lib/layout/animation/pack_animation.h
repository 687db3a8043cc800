// The work of the animation pass, as flat lists. All arrays are stb_ds arrays.
#pragma once

#include "lib/layout/layout.h"

// As many keys as one storage block holds, and the samples that read them. Most scenes have one.
typedef struct {
    float *keys;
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

// A page is larger than `page_bytes` only if one track is.
AnimationLayout pack_animation(const Layout *layout, size_t page_bytes);
void animation_layout_free(AnimationLayout *animation);

// The CPU's twin of the pass: what becomes of the mover's object, which is stored at `index`.
GpuObject moved_object(const Layout *layout, uint32_t index, const Mover *mover, Moment moment);
