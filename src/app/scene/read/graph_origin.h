#pragma once

#include "app/scene/read/graph.h"

// Leaves `origin` alone unless most of what the graph shows lies close together and far from zero.
// Then it is set to a point among those things, in whole units. There is a box for each mesh.
void graph_find_origin(const Graph *graph, const Mesh *meshes, const Box *mesh_boxes,
                       double origin[3]);
