// As much of a material as it takes to judge a level of detail by its picture.
#pragma once

#include "lib/scene/material.h"

enum { THUMBNAIL_BITS = 7, THUMBNAIL_SIDE = 1 << THUMBNAIL_BITS };

// An image scaled to THUMBNAIL_SIDE squared, and its mipmaps.
typedef struct {
    uint8_t texels[4 * THUMBNAIL_SIDE * THUMBNAIL_SIDE / 3 + 1][4];
} Thumbnail;

typedef struct {
    Material material;
    const Thumbnail *thumbnail; // of the base colour map, or NULL
} Paint;

// The caller frees the result.
Thumbnail *thumbnail_make(const Image *image);

// Where a vertex with these UV sets reads the base colour map.
vec2s paint_uv(const Paint *paint, const vec2s uv[2]);

// The sRGB colour and the alpha of the base colour map, or white without one.
vec4s paint_texel(const Paint *paint, vec2s uv, uint32_t level);
