// The textures that passes draw into or store to. As with a buffer, the handle outlasts its
// storage. Materials' textures never change on the GPU, and are kept elsewhere
// (lib/world/textures).
#pragma once

#include "lib/gpu/gpu.h"

typedef struct {
    GLenum format;
    uint32_t width, height;
    uint32_t levels; // 0 for one
    uint32_t layers; // 0 for a plain 2D texture
    GLenum filter;   // 0 for GL_NEAREST
} TextureDesc;

struct Texture {
    const char *label;
    TextureDesc desc;
    GLuint name;  // 0 while it has no storage
    GLuint image; // for image stores, which cannot be sRGB: the same texels as plain bytes
    Usage usage;
    uint32_t mark; // its user's; new storage, or a draw that writes its depth, resets it to 0
};

uint32_t texel_bytes(GLenum format);

Texture *texture_create(Gpu *gpu, const char *label);

// Gives it new storage unless it has just this. True if it did; the texels are then undefined.
bool texture_reserve(Gpu *gpu, Texture *texture, TextureDesc desc);

// Sets every texel of every level to zero.
void texture_zero(Gpu *gpu, Texture *texture);

// Level 0, of four bytes a texel, with the top row first. It waits for the GPU. The caller frees
// it.
void *texture_read(Gpu *gpu, Texture *texture, GLenum format, GLenum type);

// Binds a framebuffer with these attachments, once shaders have finished storing to them. Either
// may be NULL. Returns its name, for clears and blits.
GLuint framebuffer_bind(Gpu *gpu, Texture *color, Texture *depth, uint32_t layer);

void textures_destroy(Gpu *gpu);
