// The material table's records, for C and GLSL.
#pragma once

// The order of a material's maps, which is that of MapKind.
#define SLOT_BASE_COLOR 0
#define SLOT_METALLIC_ROUGHNESS 1
#define SLOT_NORMAL 2
#define SLOT_OCCLUSION 3
#define SLOT_EMISSIVE 4
#define SLOT_COUNT 5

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
    uint32_t unlit;
    uint32_t padding[3];
    GpuMap maps[SLOT_COUNT];
};
