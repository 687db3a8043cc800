// Sorts textures into a few arrays, for drivers without bindless. The layers of an array have one
// size, so where there are more sizes than arrays, some images are enlarged; never reduced.
#pragma once

#include "lib/layout/records.h"

typedef struct {
    uint32_t width, height;
    bool srgb;
    uint32_t layers;
} SizeClass;

typedef struct {
    uint32_t array, layer;
} ArraySlot;

typedef struct {
    SizeClass arrays[TEXTURE_ARRAY_COUNT];
    uint32_t array_count;
} SizeClasses;

// Fills one slot per texture, whose `layers` is ignored. False if they do not all fit.
bool assign_size_classes(const SizeClass *textures, uint32_t count, uint32_t max_arrays,
                         uint32_t max_layers, SizeClasses *classes, ArraySlot *slots);
