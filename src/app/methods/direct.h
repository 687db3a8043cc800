// Drawing with commands that the CPU holds: a direct call each, and no state change between them.
#pragma once

#include "lib/render/renderer.h"

typedef void DrawCommand(Renderer *r, const DrawElementsCommand *command);

DrawCommand draw_instanced;

// Lists the view's objects on the CPU, uploads the list and gives each command to `draw`.
void list_and_draw(Renderer *r, const View *view, DrawCommand *draw);
