#pragma once

#include <stdint.h>

typedef struct {
    double median, p95;
} Spread;

// Sorts the values. The 95th percentile is by nearest rank, so it is a time that a frame took.
Spread spread_of(double *values, uint32_t count);
