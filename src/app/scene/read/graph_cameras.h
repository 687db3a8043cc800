#pragma once

#include "app/scene/read/graph.h"

// Adds the scene's cameras, and a path for each that a track moves or zooms. The scene's origin
// must be set.
void graph_add_cameras(const Graph *graph, Reading *reading);
