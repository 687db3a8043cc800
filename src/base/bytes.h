// Values and stb_ds arrays, written one after another as they lie in memory, and read back.
#pragma once

#include "base/memory.h"

// `out` is an stb_ds array.
void bytes_put(uint8_t **out, const void *data, size_t size);
void bytes_put_array(uint8_t **out, const void *array, size_t size);

#define PUT_VALUE(out, value) bytes_put(out, &(value), sizeof(value))
#define PUT_ARRAY(out, array) bytes_put_array(out, array, bytes_of(array))

// Reading past the end gives zeros and empty arrays, so one look at `failed` is enough.
typedef struct {
    const uint8_t *next;
    size_t left;
    bool failed;
} ByteReader;

void bytes_take(ByteReader *reader, void *data, size_t size);
void *bytes_take_array(ByteReader *reader, size_t element_size); // NULL if it is empty

#define TAKE_VALUE(reader, value) bytes_take(reader, &(value), sizeof(value))
#define TAKE_ARRAY(reader, array) ((array) = bytes_take_array(reader, sizeof *(array)))
