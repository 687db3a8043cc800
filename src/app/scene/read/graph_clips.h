// From a graph's channels to the scene's animation. Only nodes that move something are kept.
#pragma once

#include "app/scene/read/graph.h"

typedef struct NodeLimits NodeLimits;

typedef struct {
    const Graph *graph;
    Reading *reading;
    uint32_t *animated_nodes; // per node of the graph: its index in the animation, or NONE
    NodeLimits *limits;       // per animated node; an stb_ds array
    uint32_t *clip_of_skin;
    uint32_t *clip_of_node; // [node][its transform, its weights, its weights and skin]
    uint64_t joint_steps;
} ClipMaker;

// Also gives each node's weights their tracks. The scene's origin must be set.
ClipMaker clip_maker_start(Graph *graph, Reading *reading);
void clip_maker_free(ClipMaker *maker);

// The clip that poses a mesh which node `index` shows. Objects that move together share one.
uint32_t clip_maker_clip(ClipMaker *maker, uint32_t index, const Mesh *mesh);
