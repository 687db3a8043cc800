#pragma once

#include "bench/bench.h"
#include "cli/json.h"

json_t *json_of_bench(const Bench *bench, double load_ms);
