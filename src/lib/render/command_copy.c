#include "lib/render/command_copy.h"

void command_copy_reserve(CommandCopy *copy, uint32_t commands)
{
    if (copy->buffer && copy->room >= commands)
        return;
    const GLbitfield access = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const GLsizeiptr bytes =
        (GLsizeiptr)(sizeof(CopiedCommands) + commands * sizeof(DrawElementsCommand));
    command_copy_free(copy);
    glCreateBuffers(1, &copy->buffer);
    glObjectLabel(GL_BUFFER, copy->buffer, -1, "copied commands");
    glNamedBufferStorage(copy->buffer, bytes, NULL, access | GL_CLIENT_STORAGE_BIT);
    copy->mapped = glMapNamedBufferRange(copy->buffer, 0, bytes, access);
    copy->room = commands;
}

void command_copy_free(CommandCopy *copy)
{
    glDeleteBuffers(1, &copy->buffer);
}

void command_copy_start(const CommandCopy *copy, const Buffers *buffers, uint32_t commands)
{
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glCopyNamedBufferSubData(buffers->storage[BUFFER_COUNTERS], copy->buffer,
                             offsetof(GpuCounters, draw_count), offsetof(CopiedCommands, count),
                             sizeof(uint32_t));
    glCopyNamedBufferSubData(buffers->storage[BUFFER_COMMANDS], copy->buffer, 0,
                             offsetof(CopiedCommands, commands),
                             (GLsizeiptr)(commands * sizeof(DrawElementsCommand)));
}
