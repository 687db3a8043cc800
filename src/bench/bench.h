// One scene, timed in every way that was asked for.
#pragma once

#include "bench/measure.h"

typedef struct {
    const Method *const *methods; // ends with NULL
    Settings settings;
    Plan plan;
} BenchRequest;

typedef struct {
    const char *scene, *renderer;
    bool software;
    uint32_t width, height, objects, batches;
    Row *rows; // an stb_ds array, in the order of the request's methods
    double first_frame_done;
    uint64_t gpu_bytes; // with only what the first method to be timed needs
} Bench;

// Free it even after a failure.
bool bench_run(Bench *bench, Renderer *r, const BenchRequest *request, Error *error);
void bench_free(Bench *bench);
