// The material table's records, for C and GLSL.
#pragma once

// The order of a material's maps, which is that of MapKind.
#define SLOT_BASE_COLOR 0
#define SLOT_METALLIC_ROUGHNESS 1
#define SLOT_NORMAL 2
#define SLOT_OCCLUSION 3
#define SLOT_EMISSIVE 4
#define SLOT_TRANSMISSION 5
#define SLOT_THICKNESS 6
#define SLOT_SPECULAR 7
#define SLOT_SPECULAR_COLOR 8
#define SLOT_CLEARCOAT 9
#define SLOT_CLEARCOAT_ROUGHNESS 10
#define SLOT_CLEARCOAT_NORMAL 11
#define SLOT_SHEEN_COLOR 12
#define SLOT_SHEEN_ROUGHNESS 13
#define SLOT_COUNT 14

#define SEE_THROUGH_BLENDS 1u    // by its alpha alone
#define SEE_THROUGH_TRANSMITS 2u // whatever its alpha does

#define MAP_ANISOTROPY 4.0f // of the filter, on a real GPU

#define MAP_IS_USED 1u
#define MAP_ON_SECOND_UV 2u
#define MAP_IS_NEAREST 4u
#define MAP_HAS_NO_MIPMAPS 8u
#define MAP_CLAMPS_U 16u // the next bit is for V
#define MAP_MIRRORS_U 64u

RECORD(GpuMap)
{
    vec4s uv_matrix; // by columns
    vec2s uv_offset;
    vec2s size;          // of the image, in texels
    uint32_t texture[2]; // a bindless handle, or an array and a layer
    uint32_t flags;
    uint32_t layer_size; // in an array: the height above the width, 16 bits each
};

RECORD(GpuMaterial)
{
    vec4s base_color;
    vec3s emissive;
    float alpha_cutoff; // 0 unless the material is masked
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    vec3s reflectance; // of what is not metal, seen head on: from the IOR and the specular colour
    float specular;
    vec3s absorption; // per unit of distance in the volume
    float thickness;
    vec3s sheen_color;
    float sheen_roughness;
    float clearcoat;
    float clearcoat_roughness;
    float clearcoat_normal_scale;
    float transmission;
    float inverse_ior;
    float translucency;
    uint32_t padding[3];
    uint32_t unlit;
    uint32_t blends_by_alpha;
    uint32_t see_through; // 0 for an opaque material
    GpuMap maps[SLOT_COUNT];
};
