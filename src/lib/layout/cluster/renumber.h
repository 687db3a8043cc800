#pragma once

#include <stdint.h>

// Numbers the distinct values from 0 in the order in which they appear, and writes each value's
// number to `numbers`, which may be `values`. Returns the values by number, as an stb_ds array.
uint32_t *renumber(const uint32_t *values, uint32_t count, uint32_t *numbers);
