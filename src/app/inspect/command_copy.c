#include "app/inspect/command_copy.h"

static void reserve(CommandCopy *copy, uint32_t commands)
{
    if (copy->buffer && copy->capacity >= commands)
        return;
    const GLbitfield access = GL_MAP_READ_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const GLsizeiptr bytes =
        (GLsizeiptr)(sizeof(CopiedCommands) + commands * sizeof(DrawElementsCommand));
    command_copy_free(copy);
    glCreateBuffers(1, &copy->buffer);
    glObjectLabel(GL_BUFFER, copy->buffer, -1, "copied commands");
    glNamedBufferStorage(copy->buffer, bytes, NULL, access | GL_CLIENT_STORAGE_BIT);
    copy->mapped = glMapNamedBufferRange(copy->buffer, 0, bytes, access);
    copy->capacity = commands;
}

void command_copy_free(CommandCopy *copy)
{
    glDeleteBuffers(1, &copy->buffer);
}

void command_copy_start(CommandCopy *copy, Gpu *gpu, Commands commands, uint32_t most)
{
    reserve(copy, most);
    buffer_copy(gpu, commands.counters, commands.count_offset, sizeof(uint32_t), copy->buffer,
                offsetof(CopiedCommands, count));
    buffer_copy(gpu, commands.commands, 0, most * sizeof(DrawElementsCommand), copy->buffer,
                offsetof(CopiedCommands, commands));
}
