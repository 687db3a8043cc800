// Allocation that never returns NULL, and stb_ds's growing arrays on top of it. Sizes that come
// from a file are checked against limits first, so running out is the machine's state, and
// base/escape.h says what happens then.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"

void *allocate(size_t count, size_t size) __attribute__((returns_nonnull)); // zeroed
void *reallocate(void *memory, size_t bytes) __attribute__((returns_nonnull));
char *format_text(const char *format, ...) PRINTF_LIKE(1); // the caller frees it
void texts_free(char **texts);                             // an stb_ds array, and each text in it

// A stream that prints into memory. Closing it fills in both; the caller frees the text.
FILE *memory_stream_open(char **text, size_t *size) __attribute__((returns_nonnull));
void memory_stream_close(FILE *stream);

#define STBDS_REALLOC(context, memory, bytes) reallocate(memory, bytes)
#define STBDS_FREE(context, memory) free(memory)
#define typeof __typeof__ // stb_ds's hash maps use the GNU spelling
#include <stb/stb_ds.h>

// Of an stb_ds array.
#define count_of(array) ((uint32_t)arrlenu(array))
#define bytes_of(array) (arrlenu(array) * sizeof *(array))

// So that appending that many cannot fail.
#define reserve_more(array, count) ((void)arrsetcap(array, arrlenu(array) + (count)))

// Of a C array.
#define LENGTH(array) (sizeof(array) / sizeof *(array))

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
