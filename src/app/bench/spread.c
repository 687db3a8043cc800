#include "app/bench/spread.h"

#include <stdlib.h>

static int compare(const void *first, const void *second)
{
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

Spread spread_of(double *values, uint32_t count)
{
    if (count == 0)
        return (Spread){0};
    qsort(values, count, sizeof *values, compare);
    return (Spread){(values[(count - 1) / 2] + values[count / 2]) / 2,
                    values[((uint64_t)count * 95 + 99) / 100 - 1],
                    values[((uint64_t)count * 99 + 99) / 100 - 1], values[count - 1]};
}
