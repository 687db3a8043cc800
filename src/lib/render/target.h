// The picture being drawn: sRGB colour and 32-bit float depth.
#pragma once

#include "lib/gpu/context.h"
#include "lib/scene/material.h"

typedef struct {
    uint32_t width, height;
    GLuint framebuffer, color, depth;
    GLuint latest_depth; // to sample: `depth`, or a float image while compute draws too
    GLuint raw_color;    // the same texels as plain bytes, for image stores
} Target;

// Makes it anew if the size differs.
bool target_resize(Target *target, Gl *gl, uint32_t width, uint32_t height, Error *error);
void target_destroy(Target *target);
uint64_t target_bytes(const Target *target);

// Of the target's size, with no filtering.
GLuint target_create_texture(const Target *target, GLenum format, const char *label);

// These wait for the GPU. The top row comes first, and the caller frees the result.
Image target_read_color(const Target *target);
float *target_read_depth(const Target *target);
