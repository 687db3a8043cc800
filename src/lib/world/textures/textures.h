// The material table on the GPU, over bindless handles or over texture arrays.
#pragma once

#include "lib/render/renderer.h"

// Uploads the table and the textures when the mode is new, and binds them. TEXTURES_BEST becomes
// the mode chosen. A mode that the driver lacks is a failure.
bool use_textures(Renderer *r, TextureMode *mode, Error *error);

// After that. Binds them again.
void bind_textures(Renderer *r);

// For drawing without the table: what each material samples, slot by slot. With TEXTURES_ARRAY
// these are arrays, and else the textures and samplers that the handles stand for.
typedef struct {
    GLuint textures[SLOT_COUNT], samplers[SLOT_COUNT];
    uint32_t slot_count; // up to the last one in use
} MaterialBinding;

const MaterialBinding *material_bindings(Renderer *r);
