// Preloaded by with-noop-gpu. Nothing ever finishes on a no-op device and its memory holds garbage,
// so queries and fences are answered at once, and buffers read as zeros.
#include <dlfcn.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { GL_ALREADY_SIGNALED = 0x911A };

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

void *eglGetProcAddress(const char *name)
{
    if (strcmp(name, "glGetQueryObjectui64v") == 0)
        return answer_query;
    if (strcmp(name, "glClientWaitSync") == 0)
        return pass_fence;
    if (strcmp(name, "glGetNamedBufferSubData") == 0)
        return read_zeros;
    void *(*next)(const char *) = dlsym(RTLD_NEXT, "eglGetProcAddress");
    return next(name);
}
