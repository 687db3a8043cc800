// Works out the levels that one texture is uploaded with.
#pragma once

#include "lib/layout/materials/texture_use.h"

typedef struct {
    const Image *image;
    TextureUse use;
    bool keep_blocks;       // the texture may be compressed; then it has the image's size
    uint32_t width, height; // of the texture: the image's, or larger
    Sampler sampler;        // says how to enlarge it
} TextureRequest;

// True for a plain image, whose mipmaps a GPU averages fastest. Any other gets every level here.
bool leaves_mipmaps_to_gpu(const TextureRequest *request);

typedef struct {
    Image first; // level 0 and any mipmaps, in the texture's format
    bool owns_first;
    Image rest; // in RGBA8, the last level of `first` and the mipmaps that it lacks; or no pixels
} TextureLevels;

TextureLevels texture_levels(const TextureRequest *request);
void texture_levels_free(TextureLevels *levels);
