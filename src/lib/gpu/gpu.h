// What all passes of one renderer share: the context, the programs, the buffers and textures that
// it owns, the barriers issued so far and the timers.
#pragma once

#include "lib/gpu/barriers.h"
#include "lib/gpu/programs.h"
#include "lib/gpu/timeline.h"

typedef struct Buffer Buffer;
typedef struct Texture Texture;

typedef struct {
    GLuint name;
    const Texture *color, *depth;
    uint32_t layer;
} Framebuffer;

typedef struct {
    Gl *gl;
    Programs *programs;

    Buffer **buffers; // these three are stb_ds arrays
    Texture **textures;
    Framebuffer *framebuffers;
    GLuint no_vertices; // an empty vertex array
    uint64_t bytes;     // of all buffers and textures

    Barriers barriers;
    Framebuffer bound;   // 0 if it is not known
    bool drawn_to_bound; // since the last glTextureBarrier
    bool last_pass_drew;
    Timeline *timeline;  // of the frame being drawn, or NULL
    uint32_t draw_calls; // of that frame
} Gpu;

static inline void gpu_time_as(Gpu *gpu, PassKind kind)
{
    if (gpu->timeline)
        timeline_switch(gpu->timeline, kind);
}
