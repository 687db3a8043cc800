// The material table on the GPU, over bindless handles or over texture arrays.
#pragma once

#include "lib/gpu/buffers.h"
#include "lib/settings.h"
#include "lib/world/textures/texture_set.h"

typedef struct {
    TextureMode mode;  // TEXTURES_BEST while there are none
    TextureMode asked; // that led to `mode`
    TextureSet set;
    uint32_t *changed; // materials, since they were uploaded; an stb_ds array
} MaterialTextures;

// Uploads the table into `materials`, with its textures, when the mode is new, or else the
// materials that have changed, and binds them. A
// mode that the driver lacks is a failure.
bool use_textures(MaterialTextures *textures, Gpu *gpu, const Scene *scene, TextureMode mode,
                  Buffer *materials, Error *error);

// After that. Binds them again.
void bind_textures(MaterialTextures *textures, const Gl *gl);

void material_textures_free(MaterialTextures *textures);
