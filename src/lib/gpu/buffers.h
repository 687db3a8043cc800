// The buffers of one renderer, by their binding numbers (glsl/shared/bindings.h).
#pragma once

#include "base/memory.h"
#include "lib/gpu/context.h"
#include "lib/layout/records.h"

typedef struct {
    const char *label; // for debuggers, and for the message if it is too large
    size_t bytes;
    const void *data;   // NULL for zeros
    bool cpu_writes;    // later, with glNamedBufferSubData
    bool may_be_larger; // than a storage block, because the core path never reads it as one
} BufferDescription;

// For a description: all of an stb_ds array.
#define CONTENTS(array) .bytes = bytes_of(array), .data = (array)

typedef struct {
    Gl *gl;
    GLuint storage[BUFFER_BINDINGS];
    size_t bytes[BUFFER_BINDINGS];
    GLuint uniforms[UNIFORMS_BINDINGS];
} Buffers;

// Makes and binds it, in place of any that was there. One past the driver's limit is a fault.
void buffer_create(Buffers *buffers, uint32_t binding, const BufferDescription *description);

// Each of a table, indexed by binding, that has a label.
void buffers_create(Buffers *buffers, const BufferDescription *table, uint32_t length);

// Makes it at least this large, and keeps what it holds.
void buffer_grow(Buffers *buffers, uint32_t binding, size_t bytes);

// For scratch space: makes it if it is missing or too small, and what it held is then lost.
void buffer_reserve(Buffers *buffers, uint32_t binding, const char *label, size_t bytes);

// These two first wait for the shaders that wrote it. Reading stalls: no GPU-driven frame does it.
void buffer_zero(const Buffers *buffers, uint32_t binding, size_t bytes);
void buffer_read(const Buffers *buffers, uint32_t binding, size_t offset, size_t bytes, void *data);

// buffer_zero without the wait, if no shader has written the buffer since the last one.
void buffer_zero_too(const Buffers *buffers, uint32_t binding, size_t bytes);

// Into any buffer, by way of a new one: for set-up, checks and dumps, not for a plain frame.
void buffer_write(const Buffers *buffers, uint32_t binding, size_t offset, const void *data,
                  size_t bytes);

// A binding always holds the same record.
void uniforms_write(Buffers *buffers, uint32_t binding, const void *record, size_t bytes);

void buffers_bind(const Buffers *buffers);
uint64_t buffers_total_bytes(const Buffers *buffers);
void buffers_free(Buffers *buffers);
