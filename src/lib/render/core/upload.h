#pragma once

#include "lib/render/renderer.h"

// Puts the layout into buffers, once, and makes the lists that every view reuses.
void upload_scene(Renderer *r);
