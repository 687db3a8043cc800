#include "app/lab/guards.h"

#include "lib/layout/capacity.h"

enum { GUARD_WORDS = 1024, GUARD = 0x600dc0de };

void guarded_create(Gpu *gpu, Buffer *buffer, size_t bytes)
{
    const size_t words = bytes / sizeof(uint32_t);
    uint32_t *contents = allocate(words + GUARD_WORDS, sizeof *contents);
    for (size_t i = words; i < words + GUARD_WORDS; i++)
        contents[i] = GUARD;
    buffer_fill(gpu, buffer, contents, (words + GUARD_WORDS) * sizeof *contents);
    buffer->bytes = MIN(buffer->bytes, bytes); // the passes must not know of the guard
    free(contents);
}

void guards_place(Renderer *r)
{
    const ListSizes sizes = list_sizes(r->layout);
    guarded_create(&r->gpu, r->lists.survivors, sizes.survivors);
    guarded_create(&r->gpu, r->lists.ranges, sizes.ranges);
    guarded_create(&r->gpu, r->lists.visible, sizes.visible);
    guarded_create(&r->gpu, r->lists.commands, sizes.commands);
    guarded_create(&r->gpu, r->lists.held, sizeof(GpuList) + sizes.visible);
}

// `name` is what a student's shader calls it.
static bool check_guard(Gpu *gpu, Buffer *buffer, const char *name, Error *error)
{
    uint32_t guard[GUARD_WORDS];
    GLint64 allocated = 0;
    glGetNamedBufferParameteri64v(buffer->name, GL_BUFFER_SIZE, &allocated);
    if ((size_t)allocated != buffer->bytes + sizeof guard)
        return true; // a later pass has replaced it with a larger one
    buffer_read(gpu, buffer, buffer->bytes, sizeof guard, guard);
    for (size_t i = 0; i < GUARD_WORDS; i++)
        if (guard[i] != GUARD)
            return failure(error, "a shader wrote out of bounds, to word %zu past the end of `%s`",
                           i + 1, name);
    return true;
}

bool guards_check(Renderer *r, Error *error)
{
    return check_guard(&r->gpu, r->lists.survivors, "survivors", error) &&
           check_guard(&r->gpu, r->lists.ranges, "ranges", error) &&
           check_guard(&r->gpu, r->lists.visible, "visible", error) &&
           check_guard(&r->gpu, r->lists.commands, "commands", error) &&
           check_guard(&r->gpu, r->lists.held, "held", error);
}
