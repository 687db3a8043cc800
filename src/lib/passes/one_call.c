#include "lib/passes/one_call.h"

#include "lib/layout/records.h"

// Draws triangles, with 32-bit indices, from the DrawElementsCommands at the start of `commands`, a
// buffer of `command_bytes`. How many there are, only the GPU knows: it wrote the number
// `count_offset` bytes into `counters`.
void one_call(GLuint commands, size_t command_bytes, GLuint counters, size_t count_offset)
{
    const size_t room = command_bytes / sizeof(DrawElementsCommand);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commands);
    glBindBuffer(GL_PARAMETER_BUFFER, counters);
    glMultiDrawElementsIndirectCount(GL_TRIANGLES, GL_UNSIGNED_INT, NULL, (GLintptr)count_offset,
                                     (GLsizei)room, sizeof(DrawElementsCommand));
}
