// The mesh that plan_moves edits, and what an edit costs.
#pragma once

#include "lib/layout/lod/draft.h"

enum { MAX_RING = 32 }; // a point with more triangles waits until it has fewer

typedef struct {
    uint32_t point; // NO_VERTEX once the triangle is gone
    uint32_t wedge; // the source's vertex whose paint it has, which may be at another point
    uint32_t next;  // the point's next corner, or NO_VERTEX
} Corner;

typedef struct {
    uint32_t first_corner, corner_count; // the list may still hold corners that are gone
    float drift;                         // what the collapses into it have cost
    uint32_t target;                     // where it would best go
    bool stale;                          // its ring has changed since that was chosen
} Point;

typedef struct {
    const Surface *source;
    const Vertex *vertices;
    Corner *corners;
    Point *points; // per vertex
    float border_weight;
} EditedMesh;

// The corners at one point.
typedef struct {
    uint32_t corners[MAX_RING], count;
} Ring;

// The wedge that a corner of the ring has once its point has moved to `target`: that of a
// vanishing triangle on the same side of any seam, or else its own.
uint32_t wedge_after(const EditedMesh *mesh, const Ring *ring, uint32_t corner, uint32_t target);

// Chooses the neighbour that the ring's point would best move to, and returns the cost, a length.
float choose_target(const EditedMesh *mesh, const Ring *ring, uint32_t *target);
