// What the ways of storing textures share.
#pragma once

#include "lib/layout/materials/pack_materials.h"
#include "lib/world/textures/textures.h"

enum { SAMPLER_KINDS = 64 };

// The GL objects behind a material table. The arrays are stb_ds arrays.
typedef struct {
    GLuint *textures;
    GLuint samplers[SAMPLER_KINDS];
    GLuint64 *handles;         // resident
    MaterialBinding *bindings; // per material, from malloc
    int64_t bytes;
} TextureSet;

void texture_set_free(TextureSet *set);

// With room for mipmaps. No layers makes a plain 2D texture.
GLuint texture_set_add(TextureSet *set, uint32_t width, uint32_t height, uint32_t layers,
                       bool srgb);

uint32_t sampler_kind(uint32_t map_flags);
GLuint texture_set_sampler(TextureSet *set, const Gl *gl, uint32_t map_flags);

// Notes what a material's slot samples.
void texture_set_bind(TextureSet *set, uint32_t material, uint32_t slot, GLuint texture,
                      GLuint sampler);

// Each makes the textures and writes into the table where they are.
void make_bindless(TextureSet *set, const Renderer *r, MaterialTable *table);
bool make_arrays(TextureSet *set, const Renderer *r, MaterialTable *table, Error *error);

// How many handles make_bindless would need.
uint32_t count_handles(const MaterialTable *table);
