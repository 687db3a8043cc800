// What the ways of storing textures share.
#pragma once

#include "lib/gpu/context.h"
#include "lib/layout/materials/pack_materials.h"

enum { SAMPLER_KINDS = 64 };

// For drawing without the table: what a material samples, slot by slot. These are arrays, or else
// the textures and samplers that the handles stand for.
typedef struct {
    GLuint textures[SLOT_COUNT], samplers[SLOT_COUNT];
    uint32_t slot_count; // up to the last one in use
} MaterialBinding;

// The GL objects behind a material table. The arrays are stb_ds arrays.
typedef struct {
    GLuint *textures;
    GLuint samplers[SAMPLER_KINDS];
    GLuint64 *handles;         // resident
    MaterialBinding *bindings; // per material, from malloc
    int64_t bytes;
} TextureSet;

void texture_set_free(TextureSet *set);

// Of the size and format of `shape`, with room for every mipmap. No layers makes a 2D texture.
GLuint texture_set_add(TextureSet *set, Image shape, uint32_t layers, bool srgb);

uint32_t sampler_kind(uint32_t map_flags);
GLuint texture_set_sampler(TextureSet *set, const Capabilities *can, uint32_t map_flags);

// Notes what a material's slot samples.
void texture_set_bind(TextureSet *set, uint32_t material, uint32_t slot, GLuint texture,
                      GLuint sampler);

// Each makes the textures and writes into the table where they are.
void make_bindless(TextureSet *set, const Capabilities *can, const Image *images,
                   MaterialTable *table);
bool make_arrays(TextureSet *set, const Capabilities *can, const Image *images,
                 MaterialTable *table, Error *error);

// How many handles make_bindless would need.
uint32_t count_handles(const MaterialTable *table);
