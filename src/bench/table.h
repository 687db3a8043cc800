#pragma once

#include <stdio.h>

#include "bench/bench.h"

void print_table(const Bench *bench, FILE *file);
void print_passes(const Bench *bench, FILE *file);
