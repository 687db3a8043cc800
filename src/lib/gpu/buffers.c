#include "lib/gpu/buffers.h"

#include <string.h>

// GL has no empty buffers, and a block needs room for one element of its array.
enum { SMALLEST_BUFFER = 512 };

static void zero_range(GLuint buffer, size_t bytes)
{
    glClearNamedBufferSubData(buffer, GL_R32UI, 0, (GLsizeiptr)bytes, GL_RED_INTEGER,
                              GL_UNSIGNED_INT, NULL);
}

// Asked outright, since a driver may report errors late or, without a debug context, never.
bool buffer_has_storage(GLuint buffer)
{
    GLint64 bytes = 0;
    glGetNamedBufferParameteri64v(buffer, GL_BUFFER_SIZE, &bytes);
    return bytes > 0;
}

static void wait_for_shaders(Gpu *gpu, const Buffer *buffer)
{
    barriers_before_use(&gpu->barriers, &buffer->usage, GL_BUFFER_UPDATE_BARRIER_BIT);
    barriers_issue(&gpu->barriers);
}

static void release(Gpu *gpu, const Buffer *buffer)
{
    glDeleteBuffers(1, &buffer->name);
    gpu->bytes -= buffer->bytes;
}

Buffer *buffer_create(Gpu *gpu, const char *block, const char *label, uint32_t flags)
{
    Buffer *buffer = allocate(1, sizeof *buffer);
    buffer->desc = (BufferDesc){.block = block_hash(block), .label = label, .flags = flags};
    arrput(gpu->buffers, buffer);
    return buffer;
}

void buffer_fill(Gpu *gpu, Buffer *buffer, const void *data, size_t bytes)
{
    const BufferDesc desc = buffer->desc;
    const uint64_t limit = gpu->gl->can.storage_block_bytes;
    if (bytes > limit && !(desc.flags & BUFFER_MAY_PASS_BLOCK_LIMIT)) {
        Error fault;
        error_set(&fault, "the %s need %zu MiB, and this driver allows a buffer %u MiB", desc.label,
                  (bytes >> 20) + 1, (unsigned)(limit >> 20));
        gl_fail(gpu->gl, &fault);
        bytes = 0;
    }

    release(gpu, buffer);
    *buffer = (Buffer){desc, .bytes = MAX(bytes, SMALLEST_BUFFER)};
    glCreateBuffers(1, &buffer->name);
    glObjectLabel(GL_BUFFER, buffer->name, -1, desc.label);
    const bool padded = bytes < SMALLEST_BUFFER;
    uint8_t small[SMALLEST_BUFFER] = {0};
    if (padded && data)
        memcpy(small, data, bytes);
    glNamedBufferStorage(buffer->name, (GLsizeiptr)buffer->bytes, padded ? small : data,
                         desc.flags & BUFFER_CPU_WRITES ? GL_DYNAMIC_STORAGE_BIT : 0);
    if (!buffer_has_storage(buffer->name)) {
        gl_fail_for_memory(gpu->gl);
        buffer->bytes = 0;
        return;
    }
    gpu->bytes += buffer->bytes;
    // On a busy GPU, NVIDIA can run a clear after a later glNamedBufferSubData.
    if (!padded && !data && !(desc.flags & (BUFFER_STARTS_UNDEFINED | BUFFER_CPU_WRITES)))
        zero_range(buffer->name, buffer->bytes);
}

// A buffer that grows a little is likely to go on, so it gets a quarter more, where that is
// allowed.
static size_t with_room(const Gpu *gpu, const Buffer *buffer, size_t bytes)
{
    const size_t roomy = (buffer->bytes + buffer->bytes / 4) / 64 * 64;
    return MAX(bytes, MIN(roomy, gpu->gl->can.storage_block_bytes / 64 * 64));
}

void buffer_reserve(Gpu *gpu, Buffer *buffer, size_t bytes)
{
    if (buffer->bytes == 0 || buffer->bytes < bytes)
        buffer_fill(gpu, buffer, NULL, with_room(gpu, buffer, bytes));
}

void buffer_grow(Gpu *gpu, Buffer *buffer, size_t bytes)
{
    buffer_grow_within(gpu, buffer, bytes, SIZE_MAX);
}

void buffer_grow_within(Gpu *gpu, Buffer *buffer, size_t bytes, size_t most)
{
    if (buffer->bytes > 0 && buffer->bytes >= bytes)
        return;
    Buffer larger = {.desc = buffer->desc};
    buffer_fill(gpu, &larger, NULL, MAX(bytes, MIN(with_room(gpu, buffer, bytes), most)));
    if (larger.bytes >= MAX(bytes, 1)) { // else that was a fault, and the old storage stays
        buffer_copy(gpu, buffer, 0, buffer->bytes, larger.name, 0);
        buffers_swap(buffer, &larger);
    }
    release(gpu, &larger);
}

void buffers_swap(Buffer *a, Buffer *b)
{
    const Buffer was_a = *a;
    *a = (Buffer){a->desc, b->name, b->bytes, b->usage};
    *b = (Buffer){b->desc, was_a.name, was_a.bytes, was_a.usage};
}

void buffer_zero(Gpu *gpu, Buffer *buffer, size_t bytes)
{
    wait_for_shaders(gpu, buffer);
    zero_range(buffer->name, MIN(bytes, buffer->bytes));
}

void buffer_write(Gpu *gpu, Buffer *buffer, size_t offset, const void *data, size_t bytes)
{
    if (bytes == 0 || offset + bytes > buffer->bytes) // too small only after a fault
        return;
    wait_for_shaders(gpu, buffer);
    if (buffer->desc.flags & BUFFER_CPU_WRITES) {
        glNamedBufferSubData(buffer->name, (GLintptr)offset, (GLsizeiptr)bytes, data);
        return;
    }
    GLuint staging;
    glCreateBuffers(1, &staging);
    glNamedBufferStorage(staging, (GLsizeiptr)bytes, data, 0);
    glCopyNamedBufferSubData(staging, buffer->name, 0, (GLintptr)offset, (GLsizeiptr)bytes);
    glDeleteBuffers(1, &staging);
}

void buffer_copy(Gpu *gpu, Buffer *from, size_t offset, size_t bytes, GLuint to, size_t to_offset)
{
    if (bytes == 0)
        return;
    wait_for_shaders(gpu, from);
    glCopyNamedBufferSubData(from->name, to, (GLintptr)offset, (GLintptr)to_offset,
                             (GLsizeiptr)bytes);
}

void buffer_copy_from(Gpu *gpu, Buffer *to, size_t offset, size_t bytes, GLuint from,
                      size_t from_offset)
{
    wait_for_shaders(gpu, to);
    glCopyNamedBufferSubData(from, to->name, (GLintptr)from_offset, (GLintptr)offset,
                             (GLsizeiptr)bytes);
}

void buffer_read(Gpu *gpu, Buffer *buffer, size_t offset, size_t bytes, void *data)
{
    if (bytes == 0)
        return;
    wait_for_shaders(gpu, buffer);
    glGetNamedBufferSubData(buffer->name, (GLintptr)offset, (GLsizeiptr)bytes, data);
}

Buffer *uniforms_create(Gpu *gpu, const char *block)
{
    Buffer *uniforms = buffer_create(gpu, block, block, BUFFER_CPU_WRITES);
    buffer_reserve(gpu, uniforms, 0); // a shader may declare it and never read it
    return uniforms;
}

void uniforms_write(Gpu *gpu, Buffer *uniforms, const void *record, size_t bytes)
{
    buffer_reserve(gpu, uniforms, bytes);
    buffer_write(gpu, uniforms, 0, record, bytes);
}

void buffers_destroy(Gpu *gpu)
{
    for (uint32_t i = 0; i < count_of(gpu->buffers); i++) {
        release(gpu, gpu->buffers[i]);
        free(gpu->buffers[i]);
    }
    arrfree(gpu->buffers);
}
