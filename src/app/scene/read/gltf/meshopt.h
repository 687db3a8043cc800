// The parts of KHR_meshopt_compression that Debian's meshoptimizer lacks. Its index codecs and its
// other filters serve as they are.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Decodes version 0 or 1 of the attribute codec. `stride` is a multiple of 4, from 4 to 256. False
// if the stream is damaged.
bool meshopt_unpack_attributes(uint8_t *elements, size_t count, size_t stride,
                               const uint8_t *stream, size_t size);

// From YCoCg and alpha to RGBA, in place. `stride` is 4 or 8.
void meshopt_unfilter_colors(void *elements, size_t count, size_t stride);
