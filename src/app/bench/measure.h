// Times one way of drawing: a warm-up, then frames with a few always in flight, as in a game.
#pragma once

#include "app/bench/spread.h"
#include "app/loaded_scene.h"
#include "app/sequence.h"
#include "base/progress.h"

// A stretch of one progress bar.
typedef struct {
    Progress *bar;
    double start, length;
} Meter;

static inline Meter meter_part(Meter whole, uint32_t index, uint32_t count)
{
    return (Meter){whole.bar, whole.start + whole.length * index / count, whole.length / count};
}

typedef struct {
    Sequence sequence;
    uint32_t frames;  // 0 for as many as fit into `seconds`
    double seconds;   // to spend on a row
    bool each_shader; // in frames of their own, since so many timestamps slow a frame
    Meter meter;
    uint32_t stills; // places on the path at which to time the camera standing still
} Plan;

// What is kept of each timed frame.
typedef struct {
    double cpu_ms, gpu_ms, cull_ms, pass_ms[PASS_COUNT];
    double still_ms; // its cost with all standing still, if it is one of the plan's stills
    uint32_t draw_calls, objects, missing_pages;
    uint64_t triangles;
} FrameTimes;

// The CPU and the GPU work side by side, so the slower sets the pace.
static inline double frame_cost(const FrameTimes *times)
{
    return MAX(times->cpu_ms, times->gpu_ms);
}

typedef struct {
    Settings settings;
    const char *variant; // how it differs from the method's own row, or NULL
    uint32_t cull;       // these two are what really acts on this scene with this method
    float lod_error;
    Error skipped;           // why there are no times; empty if there are
    double first_frame_done; // by os_seconds()
    uint64_t gpu_bytes;
    uint32_t frames;
    FrameTimes *times; // an stb_ds array
    FrameReport last;
    FrameReport heaviest; // the one with the most triangles
    Spread cpu, gpu, cost;
    double still_ms; // the median cost at the plan's stills
    double frame_ms; // from one finished frame to the next: the pace that a user would see
    double cull_ms, pass_ms[PASS_COUNT];
    Stretch shaders[MAX_MARKS];
    uint32_t shader_count;
} Row;

// Fills in the row for its settings.
bool measure_row(LoadedScene *loaded, const Plan *plan, Row *row, Error *error);

// Works out its number of frames, and its medians and percentiles, from `times`.
void row_summarise(Row *row);

static inline bool row_is_timed(const Row *row)
{
    return row->frames > 0;
}

static inline double row_ms(const Row *row)
{
    return MAX(row->cpu.median, row->gpu.median);
}
