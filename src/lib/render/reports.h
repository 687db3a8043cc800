// What each frame did and cost. It reaches the CPU some frames later, through fences and a
// persistently mapped ring, so asking never stalls a frame.
#pragma once

#include "lib/gpu/timeline.h"
#include "lib/layout/records.h"

typedef enum {
    PASS_ANIMATE,
    PASS_SHADOWS,
    PASS_CLEAR,
    PASS_CULL, // with compaction and commands
    PASS_CLUSTERS,
    PASS_DRAW,
    PASS_PYRAMID,
    PASS_SHADE, // in compute: the sky, and all of compute-raster's pixels
    PASS_BLEND,
    PASS_COUNT
} Pass;

extern const char *const PASS_NAMES[PASS_COUNT];

typedef struct {
    const char *method, *textures;
    uint32_t draw_calls;

    // Of the camera's view
    uint32_t commands, drawn_objects, outside_frustum, too_far, occluded;
    uint32_t clusters_tested, clusters_drawn;
    uint64_t drawn_triangles;

    double cpu_ms, gpu_ms, cull_ms, pass_ms[PASS_COUNT], pass_cpu_ms[PASS_COUNT];
    Stretch stretches[MAX_MARKS];
    uint32_t stretch_count;
} FrameReport;

enum { REPORT_RING = 8 };

typedef struct {
    FrameReport report;
    Timeline timeline;
    GLsync fence;
    uint32_t objects;
} PendingReport;

typedef struct {
    PendingReport ring[REPORT_RING];
    GLuint buffer;
    const GpuStatistics *mapped;
    uint64_t frames, taken;
    uint32_t open_passes;
    Pass outer_pass;
    double pass_start, pass_cpu_ms[PASS_COUNT];
    bool time_each_shader;
    bool flush_each_mark; // else llvmpipe stamps a mark only after the draw that follows it
} Reports;

void reports_create(Reports *reports);
void reports_destroy(Reports *reports);

// Around a frame. A report that nobody took for a whole ring is dropped. The caller fills in what
// the CPU knows of the frame.
void reports_begin_frame(Reports *reports);
FrameReport *reports_end_frame(Reports *reports, GLuint statistics, uint32_t objects);

// A debug group, and a stretch of the timeline. A pass inside another counts as the outer one.
void pass_begin(Reports *reports, Pass pass);
void pass_end(Reports *reports);
void pass_step(Reports *reports, const char *label);

// The oldest report not yet taken. False if there is none, or if it is not ready and `wait` is
// false.
bool reports_take(Reports *reports, bool wait, FrameReport *report);

// Waits for the last frame's, and drops those before it.
FrameReport reports_take_last(Reports *reports);
