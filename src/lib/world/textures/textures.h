// The material table on the GPU, over bindless handles or over texture arrays.
#pragma once

#include "lib/render/renderer.h"
#include "lib/world/textures/texture_set.h"

// Uploads the table and the textures when the mode is new, and binds them. TEXTURES_BEST becomes
// the mode chosen. A mode that the driver lacks is a failure.
bool use_textures(Renderer *r, TextureMode *mode, Error *error);

// After that. Binds them again.
void bind_textures(Renderer *r);

const MaterialBinding *material_bindings(Renderer *r);
