#pragma once

#include <stdint.h>

// With commas between the thousands. The text lasts as long as the expression that it is in.
typedef struct {
    char text[32];
} Grouped;

Grouped grouped(uint64_t number);
