// glTF's metallic-roughness material, with the layers that its KHR_materials extensions add.
#pragma once

#include <stdint.h>

#include "base/maths.h"
#include "lib/scene/image.h"

// A map multiplies the factor of the same name, from the channels that glTF gives it.
typedef enum {
    MAP_BASE_COLOR,
    MAP_METALLIC_ROUGHNESS,
    MAP_NORMAL,
    MAP_OCCLUSION,
    MAP_EMISSIVE,
    MAP_TRANSMISSION,
    MAP_THICKNESS,
    MAP_SPECULAR,
    MAP_SPECULAR_COLOR,
    MAP_CLEARCOAT,
    MAP_CLEARCOAT_ROUGHNESS,
    MAP_CLEARCOAT_NORMAL,
    MAP_SHEEN_COLOR,
    MAP_SHEEN_ROUGHNESS,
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
    float emissive[3]; // radiance, which may be more than 1
    float metallic, roughness;
    float normal_scale, occlusion_strength;
    float alpha_cutoff;
    AlphaMode alpha_mode;
    bool double_sided, unlit;

    float ior; // index of refraction; 0 stands for infinity
    float specular, specular_color[3];
    float translucency; // the share of sunlight that shows on the other side, as through a leaf
    float transmission;
    float thickness;            // in the mesh's units; 0 for a thin wall, which bends no ray
    float attenuation_color[3]; // what white light turns into after the attenuation distance,
    float attenuation_distance; // in the scene's units; 0 for a volume that absorbs nothing
    float clearcoat, clearcoat_roughness, clearcoat_normal_scale;
    float sheen_color[3], sheen_roughness;

    Map maps[MAP_KINDS];
} Material;

// The fields that OdMaterialDesc has under the same names.
// clang-format off
#define MATERIAL_FACTORS(X)                                                                        \
    X(base_color) X(emissive) X(metallic) X(roughness) X(normal_scale) X(occlusion_strength)       \
    X(alpha_cutoff) X(ior) X(specular) X(specular_color) X(transmission) X(thickness)              \
    X(attenuation_color) X(attenuation_distance) X(clearcoat) X(clearcoat_roughness)               \
    X(clearcoat_normal_scale) X(sheen_color) X(sheen_roughness) X(translucency)
// clang-format on

// Rough, opaque, no metal.
Material material_plain(vec3s color);

// Whether what is behind it shows through, so that it is drawn after the opaque objects.
bool material_is_blended(const Material *material);

// Maps of colours are sRGB, and the others are linear.
bool map_is_color(MapKind kind);

// The whole image on the first UV set.
Map map_of_image(uint32_t image);
