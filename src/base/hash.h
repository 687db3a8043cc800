// A 128-bit hash that stands for content (XXH3). It finds accidents, and is no defence against
// someone who means harm.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t low, high;
} Hash;

// Of much data it is taken on all cores.
Hash hash_of(const void *data, size_t bytes);

// Makes `hash` stand for this data too. The order counts, and so does where one call's data ends.
void hash_add(Hash *hash, const void *data, size_t bytes);

// Of a variable and of an stb_ds array. Their types must have no padding.
#define HASH_VALUE(hash, value) hash_add(hash, &(value), sizeof(value))
#define HASH_ARRAY(hash, array) hash_add(hash, array, bytes_of(array))

static inline bool hash_equals(Hash a, Hash b)
{
    return a.low == b.low && a.high == b.high;
}
