// A buffer is a handle that lasts as long as its Gpu, while the storage behind it may come, grow or
// be replaced. It has no binding number: a pass binds it to the shader's block of the same name.
#pragma once

#include "base/memory.h"
#include "lib/gpu/gpu.h"
#include "lib/layout/records.h"

typedef enum {
    BUFFER_CPU_WRITES = 1,           // often, by glNamedBufferSubData; it may start undefined
    BUFFER_MAY_PASS_BLOCK_LIMIT = 2, // because the core path never reads it as a storage block
    BUFFER_DEFINES_PAGES = 4,        // once it has storage, a pass that reads it is WITH_PAGES
    BUFFER_STARTS_UNDEFINED = 8,     // not as zeros, which are slow to give a large one
} BufferFlag;

typedef struct {
    uint64_t block; // the hash of its name
    const char *label;
    uint32_t flags;        // of BufferFlag
    uint64_t second_block; // another name that it answers to, or 0
} BufferDesc;

struct Buffer {
    BufferDesc desc;
    GLuint name;  // 0 while it has no storage
    size_t bytes; // of that storage
    Usage usage;
};

// The last two arguments of buffer_fill and buffer_write, for all of an stb_ds array.
#define CONTENTS(array) (array), bytes_of(array)

// With no storage yet. `block` is the name of the storage or uniform block that it backs, and
// `label` is for debuggers and messages.
Buffer *buffer_create(Gpu *gpu, const char *block, const char *label, uint32_t flags);

// Gives it new storage, holding `data`, or zeros for NULL. A size past the driver's limit is a
// fault.
void buffer_fill(Gpu *gpu, Buffer *buffer, const void *data, size_t bytes);

// Each makes it at least this large. Reserving may lose what it held; growing keeps it.
void buffer_reserve(Gpu *gpu, Buffer *buffer, size_t bytes);
void buffer_grow(Gpu *gpu, Buffer *buffer, size_t bytes);

// The same, with no room to spare past `most`.
void buffer_grow_within(Gpu *gpu, Buffer *buffer, size_t bytes, size_t most);

// Exchanges the storage of two buffers, for passes that go back and forth between them.
void buffers_swap(Buffer *a, Buffer *b);

// These wait for the shaders that wrote the buffer, on the GPU. Reading also stalls the CPU, so no
// GPU-driven frame does it.
void buffer_zero(Gpu *gpu, Buffer *buffer, size_t bytes);
void buffer_write(Gpu *gpu, Buffer *buffer, size_t offset, const void *data, size_t bytes);
void buffer_copy(Gpu *gpu, Buffer *from, size_t offset, size_t bytes, GLuint to, size_t to_offset);
void buffer_copy_from(Gpu *gpu, Buffer *to, size_t offset, size_t bytes, GLuint from,
                      size_t from_offset);
void buffer_read(Gpu *gpu, Buffer *buffer, size_t offset, size_t bytes, void *data);

// For a uniform block, which always holds one record.
Buffer *uniforms_create(Gpu *gpu, const char *block);
void uniforms_write(Gpu *gpu, Buffer *uniforms, const void *record, size_t bytes);

bool buffer_has_storage(GLuint buffer);
void buffers_destroy(Gpu *gpu);
