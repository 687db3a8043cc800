// glTF's metallic-roughness material.
#pragma once

#include <stdint.h>

#include "base/maths.h"
#include "lib/scene/image.h"

// Base colour and emissive maps are sRGB; the others are linear.
typedef enum {
    MAP_BASE_COLOR,
    MAP_METALLIC_ROUGHNESS,
    MAP_NORMAL,
    MAP_OCCLUSION,
    MAP_EMISSIVE,
    MAP_KINDS
} MapKind;

typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } Wrap;

// Zero repeats and filters smoothly between mipmaps.
typedef struct {
    Wrap wrap[2];
    bool nearest;    // when magnified
    bool no_mipmaps; // when minified
} Sampler;

typedef struct {
    bool used;
    uint32_t image;
    Sampler sampler;
    uint32_t uv_set;          // 0 or 1
    float uv_transform[2][3]; // rows, applied to (u, v, 1)
} Map;

typedef enum { ALPHA_OPAQUE, ALPHA_MASK, ALPHA_BLEND } AlphaMode;

typedef struct {
    float base_color[4];
    float emissive[3];
    float metallic, roughness;
    float normal_scale, occlusion_strength;
    float alpha_cutoff;
    AlphaMode alpha_mode;
    bool double_sided, unlit;
    Map maps[MAP_KINDS];
} Material;

// Rough, opaque, no metal.
Material material_plain(vec3s color);

// The whole image on the first UV set.
Map map_of_image(uint32_t image);
