// GPU timestamps along one frame, each with a debug group for tools such as RenderDoc. A mark ends
// the stretch before it.
#pragma once

#include "lib/gpu/context.h"

// What times are summed by.
typedef enum {
    PASS_ANIMATE,
    PASS_SHADOWS,
    PASS_CLEAR,
    PASS_CULL, // with compaction and commands
    PASS_CLUSTERS,
    PASS_DRAW,
    PASS_PYRAMID,
    PASS_SHADE, // in compute, with the sky and the tone map
    PASS_BLEND,
    PASS_AMBIENT,
    PASS_ANTIALIAS,
    PASS_COUNT
} PassKind;

extern const char *const PASS_NAMES[PASS_COUNT];

enum { MAX_MARKS = 200 };

typedef struct {
    PassKind kind;
    const char *label; // a literal
    double ms;
} Stretch;

typedef struct {
    bool each_shader;
    bool flush_each_mark; // else llvmpipe stamps a mark only after the draw that follows it
} TimingOptions;

typedef struct {
    GLuint queries[MAX_MARKS];
    Stretch stretches[MAX_MARKS];
    uint32_t count;
    TimingOptions options;
    PassKind kind;    // being timed; PASS_COUNT before the first
    bool keeps_kind;  // so that a shadow's cull and draw count as shadows
    double cpu_start; // of that kind
    double cpu_ms[PASS_COUNT];
} Timeline;

void timeline_create(Timeline *timeline);
void timeline_destroy(Timeline *timeline);

void timeline_begin(Timeline *timeline, TimingOptions options);
void timeline_switch(Timeline *timeline, PassKind kind);
void timeline_note_shader(Timeline *timeline, const char *path);
void timeline_end(Timeline *timeline);

// Fills in the times, leaving `count` stretches. It waits unless a fence has shown the frame done.
void timeline_resolve(Timeline *timeline);
