// GPU timestamps along one frame. Each mark ends the stretch before it.
#pragma once

#include "lib/gpu/context.h"

enum { MAX_MARKS = 160 };

typedef struct {
    uint32_t kind;
    const char *label; // a literal
    double ms;
} Stretch;

typedef struct {
    GLuint queries[MAX_MARKS];
    Stretch stretches[MAX_MARKS];
    uint32_t count;
} Timeline;

void timeline_create(Timeline *timeline);
void timeline_destroy(Timeline *timeline);

// Starts a stretch, unless the one running is the same.
void timeline_mark(Timeline *timeline, uint32_t kind, const char *label);
void timeline_end(Timeline *timeline);

// Fills in the times, leaving `count` stretches. It waits unless a fence has shown the frame done.
void timeline_resolve(Timeline *timeline);
