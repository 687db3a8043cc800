// Times one way of drawing: a warm-up, then frames with a few always in flight, as in a game.
#pragma once

#include "bench/spread.h"
#include "render/renderer.h"

typedef struct {
    Shot shot;
    float turn;       // in radians a frame
    uint32_t frames;  // 0 for as many as fit into `seconds`
    double seconds;   // to spend on a row
    bool each_shader; // in frames of their own, since so many timestamps slow a frame
} Plan;

typedef struct {
    Settings settings;       // as the method really used them
    Error skipped;           // why there are no times; empty if there are
    double first_frame_done; // by os_seconds()
    uint64_t gpu_bytes;
    uint32_t frames;
    FrameReport last;
    Spread cpu, gpu;
    double frame_ms; // from one finished frame to the next: the pace that a user would see
    double cull_ms, pass_ms[PASS_COUNT];
    Stretch shaders[MAX_MARKS];
    uint32_t shader_count;
} Row;

// Fills in the row for its settings.
bool measure_row(Renderer *r, const Plan *plan, Row *row, Error *error);

static inline bool row_is_timed(const Row *row)
{
    return row->frames > 0;
}
