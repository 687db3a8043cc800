#pragma once

#include "lib/layout/materials/texture_use.h"

// Level 0 of any image in RGBA8, with every mipmap made from it. The caller frees the pixels.
//
// Where alpha is used, only the texels that show give their colour to a mipmap. The others, in
// level 0 too, take the colour of those nearby, since a filter mixes them in along every edge.
Image with_mipmaps(const Image *image, TextureUse use);
