#include "app/lab/guards.h"

#include "lib/layout/capacity.h"

enum { GUARD_WORDS = 1024, GUARD = 0x600dc0de };

// As a student's shader calls them.
static const char *const NAMES[BUFFER_BINDINGS] = {
    [BUFFER_SURVIVORS] = "survivors", [BUFFER_RANGES] = "ranges", [BUFFER_VISIBLE] = "visible",
    [BUFFER_COMMANDS] = "commands",   [BUFFER_HELD] = "held",
};

void guarded_create(Renderer *r, uint32_t binding, size_t bytes)
{
    const size_t words = bytes / sizeof(uint32_t);
    uint32_t *contents = allocate(words + GUARD_WORDS, sizeof *contents);
    for (size_t i = words; i < words + GUARD_WORDS; i++)
        contents[i] = GUARD;
    buffer_create(&r->buffers, binding,
                  &(BufferDescription){NAMES[binding], (words + GUARD_WORDS) * sizeof *contents,
                                       .data = contents});
    r->buffers.bytes[binding] = bytes; // the passes must not know of the guard
    free(contents);
}

void guards_place(Renderer *r)
{
    const ListSizes sizes = list_sizes(r->layout);
    guarded_create(r, BUFFER_SURVIVORS, sizes.survivors);
    guarded_create(r, BUFFER_RANGES, sizes.ranges);
    guarded_create(r, BUFFER_VISIBLE, sizes.visible);
    guarded_create(r, BUFFER_COMMANDS, sizes.commands);
    guarded_create(r, BUFFER_HELD, sizeof(GpuList) + sizes.visible);
}

static bool check_guard(const Renderer *r, uint32_t binding, Error *error)
{
    uint32_t guard[GUARD_WORDS];
    GLint64 allocated = 0;
    glGetNamedBufferParameteri64v(r->buffers.storage[binding], GL_BUFFER_SIZE, &allocated);
    if ((size_t)allocated != r->buffers.bytes[binding] + sizeof guard)
        return true; // a later stage has replaced it with a larger one
    buffer_read(&r->buffers, binding, r->buffers.bytes[binding], sizeof guard, guard);
    for (size_t i = 0; i < GUARD_WORDS; i++)
        if (guard[i] != GUARD)
            return failure(error, "a shader wrote out of bounds, to word %zu past the end of `%s`",
                           i + 1, NAMES[binding]);
    return true;
}

bool guards_check(const Renderer *r, Error *error)
{
    for (uint32_t binding = 0; binding < BUFFER_BINDINGS; binding++)
        if (NAMES[binding] && !check_guard(r, binding, error))
            return false;
    return true;
}
