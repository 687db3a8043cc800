// One scene, timed in every way that was asked for.
#pragma once

#include "app/bench/machine.h"
#include "app/bench/measure.h"
#include "app/bench/mesh_costs.h"

typedef struct {
    const char *scene;
    const Method *const *methods; // ends with NULL
    Settings settings;
    Plan plan;
    bool variants;      // also multidraw with each of its features changed in turn
    double frame_limit; // in seconds: a method whose frames would take longer is skipped
    Machine *machine;   // measured if it is needed
    double path_limit;  // the same for all of a path's frames, and for all but multidraw; or 0
} BenchRequest;

// The path that the rows were timed along.
typedef struct {
    Sequence sequence;
    uint32_t frames;
    const char *file; // what the user gave to --path, or NULL,
    uint32_t camera;  // and to --camera, or 0
    MeshCost *meshes; // an stb_ds array
} Route;

typedef struct {
    const char *scene, *renderer;
    bool software;
    uint32_t width, height, objects, batches;
    Row *rows; // an stb_ds array: the request's methods in their order, and then the variants
    double first_frame_done;
    uint64_t gpu_bytes; // with only what the first method to be timed needs
    Route route;        // all zero without one, and in a sweep
} Bench;

// Times multidraw first, if it is listed. Free the bench even after a failure.
bool bench_run(Bench *bench, LoadedScene *loaded, const BenchRequest *request, Error *error);
void bench_free(Bench *bench);

// These two give NULL unless the row was timed.
const Row *bench_method_row(const Bench *bench, const Method *method);
const Row *bench_row_like(const Bench *bench, const Row *row);
