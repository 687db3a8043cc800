// Draws the command buffer through task and mesh shaders, NVIDIA's or the cross-vendor ones.
#pragma once

#include "lib/render/renderer.h"

void draw_mesh_tasks(Renderer *r, const View *view);

// What is missing for that, or NULL.
const char *mesh_tasks_lack(const Renderer *r);
