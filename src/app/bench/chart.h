#pragma once

#include <stdio.h>

#include "app/bench/sweep.h"

// SVG: CPU and GPU time side by side, on the same logarithmic axes, with a line for each method.
void print_chart(const Sweep *sweep, FILE *file);

// SVG: each method's frames along the path, where each wins, and the costliest meshes.
void print_route_chart(const Bench *bench, FILE *file);
