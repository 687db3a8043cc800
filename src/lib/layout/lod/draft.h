// The steps of simplify_surface: a draft gets its triangles, then its attributes, then its error.
#pragma once

#include "lib/layout/lod/simplify.h"

typedef struct {
    Patch shape;       // a copy of the source's vertices, which may move, and triangles of points
    Hit *probes;       // per corner: what the source has under the triangle, near that corner
    Patch dressed;     // the same triangles with their final vertices
    uint32_t *charts;  // per triangle: the source's chart that it shows
    float least_error; // known without measuring
} Draft;

// Where in its triangle a corner's probe is.
static inline vec3s probe_weights(uint32_t corner)
{
    vec3s weights = glms_vec3_broadcast(1.0f / 6);
    weights.raw[corner % 3] = 2.0f / 3;
    return weights;
}

vec3s confine(const Confines *confines, vec3s position);

// collapse.c: meshoptimizer's. A shape's triangles come in as wedges, and leave as points.
// Returns its estimate of the error.
float collapse_edges(Patch *shape, const Surface *source, uint32_t triangles);
void drop_collapsed(Patch *shape, const Surface *source); // triangles with one point twice

// greedy.c: the same job in two steps, since one plan serves any larger number of triangles.
typedef struct {
    uint32_t from, to; // points
    uint32_t triangles_before;
} Move;
Move *plan_moves(const Patch *shape, const Surface *source, uint32_t triangles,
                 float border_weight);
void make_moves(Patch *shape, const Surface *source, const Move *moves, uint32_t triangles);

// cards.c: leaves and other small loose sheets.
typedef struct {
    float *areas; // per vertex: the area of the card that it starts, or 0
    uint32_t triangle_count;
} Cards;
Cards cards_find(const Surface *source); // the caller frees `areas`; NULL if there are few
// Takes all cards out of the shape, and returns the triangles of the share that stays.
uint32_t *cards_thin(Draft *draft, const Surface *source, const Cards *cards, float share,
                     const Confines *confines);
float cards_baldness(const Draft *draft, const Surface *source, const Cards *cards,
                     const Confines *confines);

// fit.c
void probe_source(Draft *draft, const Surface *source);
bool is_worth_fitting(const Draft *draft, const Surface *source);
void fit_to_source(Draft *draft, const Surface *source, const Confines *confines);

// dress.c
void dress_draft(Draft *draft, const Surface *source);

// measure.c
float measure_draft(const Draft *draft, const Surface *source, float border_weight);
