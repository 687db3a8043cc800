// The arithmetic of derived images. All images here are RGBA8 without mipmaps.
#pragma once

#include "app/scene/read/phong/derive.h"

// How an image lies over the one that is being painted: its UV is scale * that one's + shift.
typedef struct {
    uint32_t image; // the scene's
    float scale[2], shift[2];
    Wrap wrap[2];
} Layer;

bool pixels_have_alpha(const Image *image);

// Whether its alpha has areas that are half clear, as glass has, rather than only soft edges.
bool pixels_need_blending(const Image *image);

// Whether it looks like a tangent-space normal map: unit vectors that mostly point out.
bool pixels_are_normals(const Image *image);

void pixels_paint_color(const Image *target, const Image *source, const Layer *layer);
void pixels_paint_alpha(const Image *target, const Image *source, const Layer *layer,
                        ImageChannel channel);

// A normal map in glTF's convention. The caller frees its pixels.
Image pixels_normals_from_heights(const Image *heights, const Wrap wrap[2], ImageChannel channel);

// glTF's metallic-roughness map, from the glossiness in an image's alpha. The caller frees its
// pixels.
Image pixels_roughness_from_glossiness(const Image *glossiness, float factor);
