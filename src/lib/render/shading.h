// Programs that read the material table, and the passes that finish the picture.
#pragma once

#include "lib/render/renderer.h"

// Uses the program with its own defines and those of the scene, of the textures and of `show`.
// False if it does not compile.
bool use_shading_program(Renderer *r, Show show, const ProgramName *name);

void upload_lighting(Renderer *r);

// Fills what nothing was drawn on with the sky, or with black.
void fill_background(Renderer *r, const View *view);
