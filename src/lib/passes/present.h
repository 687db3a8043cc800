// Copies a finished picture and its depth into a framebuffer that is someone else's.
#pragma once

#include "lib/gpu/pass.h"

typedef struct {
    GLuint framebuffer;
    int32_t x, y;
    bool reversed_depth; // as ours is
} Destination;

void present_picture(Gpu *gpu, Texture *color, Texture *depth, const Destination *to);
