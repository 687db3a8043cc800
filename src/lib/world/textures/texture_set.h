// The GL objects behind a material table: a texture for each use of an image, which lasts as long
// as some material samples it.
#pragma once

#include "lib/layout/materials/pack_materials.h"
#include "lib/world/textures/arrays.h"

enum { SAMPLER_KINDS = 64 };

// What a material samples, slot by slot. For drawing without the table, the names are those of
// arrays, or else of the textures and samplers that the handles stand for.
typedef struct {
    uint32_t stored[SLOT_COUNT]; // from 1
    GLuint textures[SLOT_COUNT], samplers[SLOT_COUNT];
    uint32_t slot_count; // up to the last one in use
} MaterialBinding;

typedef struct {
    TextureSource source;
    uint32_t users;    // slots of materials
    GLuint name;       // with bindless textures,
    uint64_t resident; // and a bit for each kind of sampler that it has a handle with
    int64_t bytes;
    ArraySlot layer; // without
} StoredTexture;

// The pointers are stb_ds arrays.
typedef struct {
    bool is_bindless;
    StoredTexture *stored;
    uint32_t *free_entries;
    uint32_t **of_image; // the entries that hold each image as it is now
    TextureArrays arrays;
    GLuint samplers[SAMPLER_KINDS];
    uint32_t handle_count;
    MaterialBinding *bindings; // per material
    int64_t bytes;
} TextureSet;

// For an empty set without bindless textures: stores the table's in the arrays that suit them best.
bool texture_set_plan(TextureSet *set, const Capabilities *can, const Image *images,
                      const MaterialTable *table, Error *error);

// Stores what the record's maps need, frees what the material no longer needs, and writes into the
// record where each texture is. False if they do not fit beside the others.
bool texture_set_put(TextureSet *set, const Capabilities *can, const Image *images,
                     const TextureSource *sources, uint32_t material, GpuMaterial *record);

// Materials that are put from now on get new textures of it.
void texture_set_forget(TextureSet *set, uint32_t image);

GLuint texture_set_sampler(TextureSet *set, const Capabilities *can, uint32_t map_flags);

// How many bindless handles the table needs.
uint32_t count_handles(const MaterialTable *table);

void texture_set_free(TextureSet *set);
