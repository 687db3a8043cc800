// The Hi-Z pyramid: each texel holds the farthest depth of the pixels under it.
#pragma once

#include "lib/render/renderer.h"

// A barrier's bit also makes its kind of store wait for earlier reads: here, the next build's.
#define AFTER_PYRAMID_TESTS GL_SHADER_IMAGE_ACCESS_BARRIER_BIT

typedef struct {
    GLuint texture;
    uint32_t width, height; // of the picture; the texture is larger, a power of two
    uint32_t levels;
    int64_t bytes;
} Pyramid;

// Binds the last one built. In a first frame, or after a resize, it hides nothing.
const Pyramid *use_pyramid(Renderer *r, const View *view);

// From the target's depth as it stands.
void build_pyramid(Renderer *r, const View *view);
