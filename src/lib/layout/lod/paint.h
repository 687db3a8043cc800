// As much of a material as it takes to judge a level of detail by its picture.
#pragma once

#include "lib/scene/material.h"

enum { THUMBNAIL_BITS = 7, THUMBNAIL_SIDE = 1 << THUMBNAIL_BITS };

// An image scaled to THUMBNAIL_SIDE squared, and its mipmaps.
typedef struct {
    uint8_t texels[4 * THUMBNAIL_SIDE * THUMBNAIL_SIDE / 3 + 1][4];
} Thumbnail;

typedef struct {
    Material material;          // its factors hold the means of the maps that have no thumbnail
    const Thumbnail *thumbnail; // of the base colour map, or NULL
} Paint;

// Whether it hides all that is behind it.
static inline bool paint_is_solid(const Paint *paint)
{
    return paint->material.alpha_mode == ALPHA_OPAQUE && paint->material.transmission == 0;
}

static inline bool material_has_maps(const Material *material)
{
    for (MapKind kind = 0; kind < MAP_KINDS; kind++)
        if (material->maps[kind].used)
            return true;
    return false;
}

// `thumbnails` has one per image, and gets those that are missing.
Paint paint_of_material(const Material *material, const Image *images, Thumbnail **thumbnails);

// Where a vertex with these UV sets reads the base colour map.
vec2s paint_uv(const Paint *paint, const vec2s uv[2]);

// The sRGB colour and the alpha of the base colour map, or white without one.
vec4s paint_texel(const Paint *paint, vec2s uv, uint32_t level);
