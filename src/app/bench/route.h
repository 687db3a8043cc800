// Where along a path each method wins.
#pragma once

#include "app/bench/bench.h"

// Frames from `first` to before `end`.
typedef struct {
    uint32_t first, end;
    const Row *winner, *second; // the second is NULL if there is only one row
    double ms, second_ms;       // their medians there
} Section;

// The path in sections, each with another winner than the one before, as an stb_ds array. `rows`
// is an stb_ds array of timed rows, not empty.
Section *route_sections(const Row *const *rows);

// Each method's own row, if it was timed, as an stb_ds array.
const Row **route_method_rows(const Bench *bench);

// The frame with the highest cost.
uint32_t route_worst_frame(const Row *row);

double route_seconds(const Bench *bench, uint32_t frame);

// The options that show a frame, quoted for a shell. The caller frees them.
char *route_options(const Bench *bench, uint32_t frame);
