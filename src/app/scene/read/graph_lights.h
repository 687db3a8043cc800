// From the lights on a graph's nodes to the scene's.
#pragma once

#include "app/scene/read/graph_clips.h"

// The first directional light becomes the sun. The scene must have its objects and movers already,
// since an animated light follows an object.
void graph_add_lights(const Graph *graph, ClipMaker *clips, Reading *reading);
