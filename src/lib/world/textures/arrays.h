// Without bindless textures, each is a layer of one of a few arrays.
#pragma once

#include "lib/gpu/context.h"
#include "lib/layout/materials/size_classes.h"

typedef struct {
    GLuint name;
    SizeClass size;        // `layers` is how many it has room for
    uint32_t *free_layers; // an stb_ds array
} TextureArray;

typedef struct {
    TextureArray arrays[TEXTURE_ARRAY_COUNT];
    uint32_t count;
} TextureArrays;

// Each of these adds what it allocates to `bytes`.

// None of its layers is free.
void arrays_add(TextureArrays *all, SizeClass size, int64_t *bytes);

// A layer of that size, in an array that grows or is made for it, or else of the nearest larger
// size.
bool arrays_take_layer(TextureArrays *all, SizeClass size, const Capabilities *can, ArraySlot *slot,
                       int64_t *bytes);

// From a 2D texture of the layer's size, with all its mipmaps.
void arrays_fill_layer(const TextureArrays *all, ArraySlot slot, GLuint texture);

void arrays_free(TextureArrays *all);
