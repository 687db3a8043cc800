#pragma once

#include <stdint.h>

typedef struct {
    uint32_t width, height;
    uint8_t *pixels; // RGBA, top row first; from malloc
} Image;
