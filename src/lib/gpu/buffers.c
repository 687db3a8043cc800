#include "lib/gpu/buffers.h"

// GL has no empty buffers, and a block needs room for one element of its array.
enum { SMALLEST_BUFFER = 512 };

static void zero_range(GLuint buffer, size_t bytes)
{
    glClearNamedBufferSubData(buffer, GL_R32UI, 0, (GLsizeiptr)bytes, GL_RED_INTEGER,
                              GL_UNSIGNED_INT, NULL);
}

// Asked outright, since a driver may report errors late or, without a debug context, never.
static bool has_storage(GLuint buffer)
{
    GLint64 bytes = 0;
    glGetNamedBufferParameteri64v(buffer, GL_BUFFER_SIZE, &bytes);
    return bytes > 0;
}

void buffer_create(Buffers *buffers, uint32_t binding, const BufferDescription *description)
{
    const uint64_t limit = buffers->gl->can.storage_block_bytes;
    size_t bytes = description->bytes;
    if (bytes > limit && !description->may_be_larger) {
        Error fault;
        error_set(&fault, "the %s need %zu MiB, and this driver allows a buffer %u MiB",
                  description->label, (bytes >> 20) + 1, (unsigned)(limit >> 20));
        gl_fail(buffers->gl, &fault);
        bytes = 0;
    }

    GLuint *buffer = &buffers->storage[binding];
    glDeleteBuffers(1, buffer);
    glCreateBuffers(1, buffer);
    glObjectLabel(GL_BUFFER, *buffer, -1, description->label);
    const bool padded = bytes < SMALLEST_BUFFER;
    buffers->bytes[binding] = MAX(bytes, SMALLEST_BUFFER);
    glNamedBufferStorage(*buffer, (GLsizeiptr)buffers->bytes[binding],
                         padded ? NULL : description->data,
                         description->cpu_writes || padded ? GL_DYNAMIC_STORAGE_BIT : 0);
    if (!has_storage(*buffer))
        gl_fail_for_memory(buffers->gl);
    if (padded || !description->data)
        zero_range(*buffer, buffers->bytes[binding]);
    if (padded && description->data)
        glNamedBufferSubData(*buffer, 0, (GLsizeiptr)bytes, description->data);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, *buffer);
}

void buffers_create(Buffers *buffers, const BufferDescription *table, uint32_t length)
{
    for (uint32_t binding = 0; binding < length; binding++)
        if (table[binding].label)
            buffer_create(buffers, binding, &table[binding]);
}

void buffer_grow(Buffers *buffers, uint32_t binding, size_t bytes)
{
    const GLuint old = buffers->storage[binding];
    const size_t old_bytes = buffers->bytes[binding];
    if (bytes <= old_bytes)
        return;
    char label[64] = "";
    glGetObjectLabel(GL_BUFFER, old, sizeof label, NULL, label);
    GLint flags = 0;
    glGetNamedBufferParameteriv(old, GL_BUFFER_STORAGE_FLAGS, &flags);

    buffers->storage[binding] = 0;
    buffer_create(buffers, binding,
                  &(BufferDescription){label, bytes, .cpu_writes = flags & GL_DYNAMIC_STORAGE_BIT});
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glCopyNamedBufferSubData(old, buffers->storage[binding], 0, 0, (GLsizeiptr)old_bytes);
    glDeleteBuffers(1, &old);
}

void buffer_reserve(Buffers *buffers, uint32_t binding, const char *label, size_t bytes)
{
    if (!buffers->storage[binding] || buffers->bytes[binding] < bytes)
        buffer_create(buffers, binding, &(BufferDescription){label, .bytes = bytes});
}

void buffer_zero(const Buffers *buffers, uint32_t binding, size_t bytes)
{
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    zero_range(buffers->storage[binding], bytes);
}

void buffer_zero_too(const Buffers *buffers, uint32_t binding, size_t bytes)
{
    zero_range(buffers->storage[binding], bytes);
}

void buffer_read(const Buffers *buffers, uint32_t binding, size_t offset, size_t bytes, void *data)
{
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    if (bytes > 0)
        glGetNamedBufferSubData(buffers->storage[binding], (GLintptr)offset, (GLsizeiptr)bytes,
                                data);
}

void buffer_write(const Buffers *buffers, uint32_t binding, size_t offset, const void *data,
                  size_t bytes)
{
    if (bytes == 0)
        return;
    GLuint staging;
    glCreateBuffers(1, &staging);
    glNamedBufferStorage(staging, (GLsizeiptr)bytes, data, 0);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glCopyNamedBufferSubData(staging, buffers->storage[binding], 0, (GLintptr)offset,
                             (GLsizeiptr)bytes);
    glDeleteBuffers(1, &staging);
}

void uniforms_write(Buffers *buffers, uint32_t binding, const void *record, size_t bytes)
{
    GLuint *buffer = &buffers->uniforms[binding];
    if (!*buffer) {
        glCreateBuffers(1, buffer);
        glNamedBufferStorage(*buffer, (GLsizeiptr)bytes, NULL, GL_DYNAMIC_STORAGE_BIT);
        glBindBufferBase(GL_UNIFORM_BUFFER, binding, *buffer);
    }
    glNamedBufferSubData(*buffer, 0, (GLsizeiptr)bytes, record);
}

// A block that a shader declares must have a buffer, even if nothing reads it.
static void bind_all(GLenum target, const GLuint *made, GLsizei count, GLuint stand_in)
{
    GLuint bound[MAX(BUFFER_BINDINGS, UNIFORMS_BINDINGS)];
    for (GLsizei i = 0; i < count; i++)
        bound[i] = made[i] ? made[i] : stand_in;
    glBindBuffersBase(target, 0, count, bound);
}

void buffers_bind(const Buffers *buffers)
{
    const GLuint stand_in = buffers->storage[BUFFER_STAND_IN];
    bind_all(GL_SHADER_STORAGE_BUFFER, buffers->storage, BUFFER_BINDINGS, stand_in);
    bind_all(GL_UNIFORM_BUFFER, buffers->uniforms, UNIFORMS_BINDINGS, stand_in);
}

uint64_t buffers_total_bytes(const Buffers *buffers)
{
    uint64_t total = 0;
    for (int i = 0; i < BUFFER_BINDINGS; i++)
        total += buffers->bytes[i];
    return total;
}

void buffers_free(Buffers *buffers)
{
    glDeleteBuffers(BUFFER_BINDINGS, buffers->storage);
    glDeleteBuffers(UNIFORMS_BINDINGS, buffers->uniforms);
}
