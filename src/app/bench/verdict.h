// What the measurements mean, in words. Each verdict is an stb_ds array of paragraphs.
#pragma once

#include "app/bench/sweep.h"

char **verdict_of_bench(const Bench *bench, const Machine *machine);
char **verdict_of_sweep(const Sweep *sweep, const Machine *machine);
void verdict_free(char **verdict);
