// The results as text for a terminal.
#pragma once

#include <stdio.h>

#include "app/bench/sweep.h"

void print_table(const Bench *bench, double load_ms, FILE *file);
void print_route(const Bench *bench, FILE *file); // after the table
void print_passes(const Bench *bench, FILE *file);
void print_sweep(const Sweep *sweep, FILE *file);

// An stb_ds array of paragraphs, wrapped.
void print_paragraphs(char *const *paragraphs, FILE *file);
