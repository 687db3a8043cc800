#pragma once

#include "base/memory.h"

typedef struct {
    double of[3];
} Point;

// Keeps its memory from one polygon to the next. It starts as zero.
typedef struct {
    struct RingCorner *ring;
    struct Obstacle *obstacles;
    uint32_t *queue;
    uint32_t *triangles; // the result, as indices of corners
    uint64_t steps_left;
} Triangulator;

// Cuts a polygon of `count` corners, at least 3, into count - 2 triangles that wind as it does. It
// may be concave, and may touch itself, as it does when a slit joins a hole to the outline. If it
// crosses itself the triangles may overlap. Fails only if it does that so often that the work would
// grow with the square of `count`.
bool triangulate(Triangulator *triangulator, const Point *corners, uint32_t count);

void triangulator_free(Triangulator *triangulator);
