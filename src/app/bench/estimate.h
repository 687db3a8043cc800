// What a frame will cost, before any is drawn. Once submitted it cannot be called back, and a GPU
// that is held for seconds freezes the desktop.
#pragma once

#include "app/bench/machine.h"
#include "app/bench/measure.h"

typedef struct {
    double triangles, calls;
    bool is_upper_bound; // since culling that only the GPU can do will remove much of it
} Workload;

// From a sample of the objects, and from what the `timed` rows have shown of culling.
Workload estimate_workload(const Renderer *r, const Viewpoint *viewpoint, const Row *row,
                           const Row *timed, uint32_t timed_count);

double estimate_seconds(const Workload *workload, const Machine *machine);

// One that hardly any real driver of its kind is slower than.
Machine slow_machine(bool software);
