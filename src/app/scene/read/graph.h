// A node hierarchy with its skins and tracks, whatever the format. A reader fills one in, and it
// becomes the scene's objects, movers and clips. Pointers to several things are stb_ds arrays.
#pragma once

#include "app/scene/read/reading.h"
#include "app/scene/read/track.h"

typedef struct {
    uint32_t mesh, material; // the scene's
} Part;

typedef struct {
    uint32_t *joints; // nodes
    Transform *inverse_binds;
} Skin;

// A translation, a rotation and a scale, by Property.
typedef struct {
    float of[3][4];
} Placement;

#define PLACEMENT_NEUTRAL ((Placement){{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}})

typedef struct {
    uint32_t parent; // or NONE
    Transform local;
    Placement placement;         // `local` in parts, for those that no track replaces
    uint32_t tracks[PROPERTIES]; // or NONE
    float *weights;              // one for each morph target

    // It shows each of its parts once per instance, or once if it has no `instances`.
    uint32_t first_part, part_count;
    uint32_t skin; // or NONE
    uint32_t instance_count;
    const void *instances;

    // Set by graph_link.
    Transform world;
    uint32_t anchor;       // the nearest of itself and its ancestors that a track moves, or NONE
    Transform from_anchor; // world = the anchor's world * this
} Node;

typedef struct {
    Node *nodes;
    Part *parts;
    Skin *skins;
    Track *tracks;
    uint32_t *order; // set by graph_link: the nodes, parents first
    Transform (*instance_at)(const void *instances, uint32_t index);
} Graph;

Node node_empty(void);
Transform placement_transform(const Placement *placement);
void graph_free(Graph *graph);

// Works out the world transforms. Refuses a cycle.
bool graph_link(Graph *graph, Reading *reading);

// Refuses too many objects, and tracks that do not fit their nodes. It needs no meshes yet.
bool graph_check(const Graph *graph, Reading *reading);

// Makes the scene's objects, movers and clips from a linked and checked graph.
bool graph_flatten(const Graph *graph, Reading *reading);

// Adds a camera that looks down the node's -Z. `lens` gives all but its place.
void graph_add_camera(const Graph *graph, uint32_t node, Camera lens, Reading *reading);

// Makes the tracks from `first_track` on one animation, which loops when the longest ends.
void graph_close_animation(Graph *graph, uint32_t first_track);

// Which animations play, given the nodes that each moves. The caller frees the flags.
bool *graph_choose_animations(const Graph *graph, uint32_t *const *targets, uint32_t count,
                              Reading *reading);
