// A node hierarchy with its skins and tracks, whatever the format. A reader fills one in, and it
// becomes the scene's objects, movers and clips. Pointers to several things are stb_ds arrays.
#pragma once

#include "app/scene/read/precise.h"
#include "app/scene/read/reading.h"

// What a track can move: a part of a node's Placement, one of its morph weights, or a camera's
// zoom.
enum { PROPERTY_WEIGHTS = PLACEMENT_PARTS, NODE_PROPERTIES, PROPERTY_ZOOM };

typedef struct {
    uint32_t mesh, material; // the scene's
    Name mesh_name;
} Part;

typedef struct {
    uint32_t *joints; // nodes
    Transform *inverse_binds;
} Skin;

// A track that plays. Its keys are in the scene's animation already.
typedef struct {
    Track track;             // for weights, one of width 1 stands for `stride` of them side by side
    uint32_t node, property; // for a zoom, `node` is the file's camera
    uint32_t weight;         // the only one that it moves, or NONE
} Channel;

typedef struct {
    uint32_t node;
    Camera lens;   // all but its place; it looks down the node's -Z
    uint32_t zoom; // a channel, or NONE
} NodeCamera;

typedef struct {
    uint32_t node;
    Light light; // in the node's space
} NodeLight;

typedef struct {
    Name name;       // for its objects
    uint32_t parent; // or NONE
    PreciseTransform local;
    Placement placement;                // `local` in parts, if it has channels
    uint32_t channels[PLACEMENT_PARTS]; // or NONE
    Track *weights;                     // one for each morph target

    // It shows each of its parts once per instance, or once if it has no `instances`.
    uint32_t first_part, part_count;
    uint32_t skin; // or NONE
    uint32_t instance_count;
    const void *instances;

    // Set by graph_link.
    PreciseTransform world;
    uint32_t anchor;       // the nearest of itself and its ancestors that a track moves, or NONE
    Transform from_anchor; // world = the anchor's world * this, if it has one
} Node;

typedef struct {
    Node *nodes;
    Part *parts;
    Skin *skins;
    Channel *channels;
    NodeCamera *cameras;
    NodeLight *lights;
    uint64_t keys;   // of all channels
    uint32_t *order; // set by graph_link: the nodes, parents first
    Transform (*instance_at)(const void *instances, uint32_t index);
} Graph;

Node node_empty(void);

// Sets `placement` from `local`, for a node that was given a matrix. Shear is lost.
void node_decompose(Node *node);

void graph_free(Graph *graph);

// Works out the world transforms. Refuses a cycle.
bool graph_link(Graph *graph, Reading *reading);

// Refuses too many objects. It needs no meshes yet.
bool graph_check(const Graph *graph, Reading *reading);

// Makes the scene's origin, cameras, objects, movers and clips from a linked and checked graph.
bool graph_flatten(Graph *graph, Reading *reading);

// Room for `count` more floats in the scene's keys, or NULL past the limit.
float *graph_add_keys(Reading *reading, uint64_t count, uint32_t *first);

// False if its keys are not finite or its times run backwards, which the caller reports.
bool graph_add_channel(Graph *graph, Channel channel, Reading *reading);

// Makes the channels from `first_channel` on one animation, which loops when the longest ends, or
// after `period` seconds if that is later.
void graph_close_animation(Graph *graph, uint32_t first_channel, float period,
                           const Reading *reading);

// Which animations play, given the nodes that each moves. The caller frees the flags.
bool *graph_choose_animations(const Graph *graph, uint32_t *const *targets, uint32_t count,
                              Reading *reading);
