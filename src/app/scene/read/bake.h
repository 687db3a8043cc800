// Turns a graph's tracks into clips.
#pragma once

#include "app/scene/read/graph.h"

// What one clip is to hold. Each index may be NONE.
typedef struct {
    uint32_t skin;    // its joints are this skin's,
    uint32_t anchor;  // or else the world transform of this node
    uint32_t morphed; // its weights are this node's
    Box reach;        // of what the joints move, in the space that they are applied to
} ClipOrder;

// Adds one clip for each order to the scene.
bool bake_clips(const Graph *graph, const ClipOrder *orders, Reading *reading);
