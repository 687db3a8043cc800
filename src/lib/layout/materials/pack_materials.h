// The material table, all but the words that say where each texture is.
#pragma once

#include "lib/layout/materials/texture_use.h"
#include "lib/layout/records.h"
#include "lib/scene/scene.h"

// An image in one use.
typedef struct {
    uint32_t image;
    TextureUse use;
    Sampler sampler; // of the first map that uses it
} TextureSource;

// stb_ds arrays. Each used map's texture[0] is an index into `textures`.
typedef struct {
    GpuMaterial *materials;
    TextureSource *textures;
} MaterialTable;

MaterialTable pack_materials(const Scene *scene);
void material_table_free(MaterialTable *table);

// The flags that make up a map's sampler state.
#define MAP_SAMPLER_FLAGS                                                                          \
    (MAP_IS_NEAREST | MAP_HAS_NO_MIPMAPS | 3 * MAP_CLAMPS_U | 3 * MAP_MIRRORS_U)
