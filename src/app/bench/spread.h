#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double median, p95, p99, worst;
} Spread;

// Sorts the values. The percentiles are by nearest rank, so each is a time that a frame took.
Spread spread_of(double *values, uint32_t count);

#define NOISE 1.05 // a smaller ratio is no difference

static inline bool beats(double ms, double other_ms)
{
    return ms * NOISE < other_ms;
}
