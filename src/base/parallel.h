#pragma once

#include <stddef.h>
#include <stdint.h>

// Calls work(context, i) once for each i below `count`, on all cores, in any order. Calls may
// nest: an inner one uses the cores that the outer one leaves idle.
void parallel_for(uint32_t count, void (*work)(void *context, uint32_t index), void *context);

// The same, with a progress bar if it takes long.
void parallel_for_showing(const char *label, uint32_t count,
                          void (*work)(void *context, uint32_t index), void *context);

// For many cheap items: work(context, first, end) over consecutive slices.
void parallel_slices(uint32_t count, void (*work)(void *context, uint32_t first, uint32_t end),
                     void *context);

// memcpy on all cores, which pays because they share the faults of fresh pages.
void parallel_copy(void *to, const void *from, size_t bytes);
