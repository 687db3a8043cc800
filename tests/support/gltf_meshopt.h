#pragma once

#include <stddef.h>
#include <stdint.h>

// Version 1 of meshopt's attribute codec, choosing among its modes at random. An stb_ds array.
uint8_t *pack_attributes(const void *elements, size_t count, size_t stride, uint64_t seed);
