// What each frame did and cost. It reaches the CPU some frames later, through fences and a
// persistently mapped ring, so asking never stalls a frame.
#pragma once

#include "lib/gpu/buffers.h"

// Of the pages of large meshes, as the CPU knew them when it queued the frame.
typedef struct {
    uint32_t all, resident;
    uint32_t missing;        // wanted by the latest frame that had finished, and not resident
    uint64_t geometry_bytes; // of the resident pages, and of all that has no pages
    uint64_t budget_bytes;
    bool budget_is_too_small; // for the view
} PageReport;

typedef struct {
    const char *method, *textures;
    uint32_t draw_calls;

    // Of the camera's view
    uint32_t commands, drawn_objects, outside_frustum, too_far, occluded;
    uint32_t clusters_tested, clusters_drawn;
    uint64_t drawn_triangles;
    PageReport pages;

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
    TimingOptions timing;
} Reports;

void reports_create(Reports *reports);
void reports_destroy(Reports *reports);

// Around a frame. A report that nobody took for a whole ring is dropped. The caller fills in what
// the CPU knows of the frame.
void reports_begin_frame(Reports *reports, Gpu *gpu);
FrameReport *reports_end_frame(Reports *reports, Gpu *gpu, Buffer *statistics, uint32_t objects);

// The oldest report not yet taken. False if there is none, or if it is not ready and `wait` is
// false.
bool reports_take(Reports *reports, bool wait, FrameReport *report);

// Waits for the last frame's, and drops those before it.
FrameReport reports_take_last(Reports *reports);
