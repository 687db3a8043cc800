#pragma once

#include "lib/render/renderer.h"

// Moves every animated object to the shot's time, on the GPU.
void animate(Renderer *r, const Shot *shot);
