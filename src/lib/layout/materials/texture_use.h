// What a material asks of an image. An image needs a texture for each different use.
#pragma once

#include "lib/scene/material.h"

typedef struct {
    bool srgb;
    AlphaMode alpha;    // opaque for every map but the base colour
    uint8_t least_seen; // the colour of a texel with less alpha does not show
    bool nearest;       // a cut-out whose alpha is not interpolated
} TextureUse;

TextureUse texture_use_of(const Material *material, MapKind kind);
bool texture_uses_match(TextureUse a, TextureUse b);
