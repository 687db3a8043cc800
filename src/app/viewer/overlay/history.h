// The times of recent frames: each for the graph, and means that change slowly enough to read.
#pragma once

#include "lib/reports.h"

enum { HISTORY_LENGTH = 96 };

typedef struct {
    double cpu_ms, gpu_ms, pass_cpu_ms[PASS_COUNT], pass_gpu_ms[PASS_COUNT];
} Times;

typedef struct {
    FrameReport latest;
    Times recent[HISTORY_LENGTH]; // a ring
    uint64_t count;

    Times mean;
    double frames_a_second;
    uint64_t count_at_mean;
    double seconds_at_mean;
} History;

void history_add(History *history, const FrameReport *report, double now);

// The latest has age 0. Zeros for a frame before the first.
Times history_at(const History *history, uint32_t age);
