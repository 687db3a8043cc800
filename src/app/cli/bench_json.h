#pragma once

#include "app/bench/sweep.h"
#include "app/cli/json.h"

json_t *json_of_bench(const Bench *bench);
json_t *json_of_sweep(const Sweep *sweep);

// What both have at the top level.
void json_add_summary(json_t *json, double load_ms, const Machine *machine, char *const *verdict);
