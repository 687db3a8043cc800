#pragma once

#include "lib/scene/mesh.h"

// Merges the vertices that are alike, and drops those that are unused.
void mesh_weld(Mesh *mesh);
