#pragma once

#include "lib/layout/lod/edit_mesh.h"

// Makes it costly to move the lines that a viewer sees on a surface: open borders, UV seams, and
// edges where the colour or the texture's stretch changes. Each such edge adds a plane that stands
// upright on it to its points' quadrics. Also fills `on_border`.
void add_outlines(EditMesh *mesh);
