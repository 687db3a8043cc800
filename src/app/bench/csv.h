#pragma once

#include <stdio.h>

#include "app/bench/bench.h"

// RFC 4180: a header, and a line for each row of each bench. A skipped row has no figures.
void print_csv(const Bench *benches, uint32_t count, FILE *file);

// A line for each frame of each row.
void print_route_csv(const Bench *bench, FILE *file);
