// An image: RGBA pixels or compressed blocks, with or without mipmaps.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Each BC format stores 4x4 pixels in a block of 8 or 16 bytes.
typedef enum {
    IMAGE_RGBA8,
    IMAGE_BC1,
    IMAGE_BC1_OPAQUE, // black where BC1 is transparent
    IMAGE_BC2,
    IMAGE_BC3,
    IMAGE_BC4, // grey
    IMAGE_BC5, // red and green; blue is 0
    IMAGE_BC6H,
    IMAGE_BC6H_SIGNED,
    IMAGE_BC7,
    IMAGE_FORMATS
} ImageFormat;

enum { IMAGE_MOST_LEVELS = 32 };

typedef struct {
    uint32_t width, height;
    uint8_t *pixels; // top row first, and each level after the one before; from malloc
    ImageFormat format;
    uint32_t mipmaps; // how many levels follow level 0, each half the size of the last
} Image;

// How many mipmaps it takes to reach one pixel.
uint32_t image_most_mipmaps(const Image *image);

size_t image_bytes(const Image *image); // of all its levels

// One level, as an image without mipmaps that points into `image`.
Image image_level(const Image *image, uint32_t level);

// A copy of any image in RGBA8, with the same mipmaps. The caller frees its pixels.
// `srgb` matters only to BC6H, whose linear values it says to encode. They are clamped to 0..1.
Image image_to_rgba(const Image *image, bool srgb);
