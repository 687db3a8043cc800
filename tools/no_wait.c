// Preloaded by with-noop-gpu. Nothing ever finishes on a no-op device and its memory holds garbage,
// so queries and fences are answered at once, and buffers read as zeros.
#include <dlfcn.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { GL_MAP_READ_BIT = 1, GL_ALREADY_SIGNALED = 0x911A };

static void *real(const char *name)
{
    void *(*find)(const char *) = dlsym(RTLD_NEXT, "eglGetProcAddress");
    return find(name);
}

static void answer_query(unsigned query, unsigned name, uint64_t *value)
{
    *value = 0;
}

static unsigned pass_fence(void *fence, unsigned flags, uint64_t timeout)
{
    return GL_ALREADY_SIGNALED;
}

static void read_zeros(unsigned buffer, ptrdiff_t offset, ptrdiff_t bytes, void *data)
{
    memset(data, 0, (size_t)bytes);
}

static void *map_zeros(unsigned buffer, ptrdiff_t offset, ptrdiff_t bytes, unsigned access)
{
    void *(*map)(unsigned, ptrdiff_t, ptrdiff_t, unsigned) = real("glMapNamedBufferRange");
    void *data = map(buffer, offset, bytes, access);
    return data && access & GL_MAP_READ_BIT ? memset(data, 0, (size_t)bytes) : data;
}

void *eglGetProcAddress(const char *name)
{
    if (strcmp(name, "glGetQueryObjectui64v") == 0)
        return answer_query;
    if (strcmp(name, "glClientWaitSync") == 0)
        return pass_fence;
    if (strcmp(name, "glGetNamedBufferSubData") == 0)
        return read_zeros;
    if (strcmp(name, "glMapNamedBufferRange") == 0)
        return map_zeros;
    return real(name);
}
