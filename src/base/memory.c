#define STB_DS_IMPLEMENTATION
#include "base/memory.h"

#include <stdarg.h>

#include "base/escape.h"
#include "base/os.h"

static void *or_escape(void *memory, double bytes)
{
    if (!memory)
        escape_now(MAX(bytes, 1));
    return memory;
}

void *allocate(size_t count, size_t size)
{
    return or_escape(calloc(MAX(count, 1), size), (double)count * (double)size);
}

void *reallocate(void *memory, size_t bytes)
{
    return or_escape(realloc(memory, MAX(bytes, 1)), (double)bytes);
}

char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = allocate(size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

FILE *memory_stream_open(char **text, size_t *size)
{
    return or_escape(os_memory_stream_open(text, size), BUFSIZ);
}

void memory_stream_close(FILE *stream)
{
    if (!os_memory_stream_close(stream))
        or_escape(NULL, BUFSIZ);
}

void texts_free(char **texts)
{
    for (uint32_t i = 0; i < count_of(texts); i++)
        free(texts[i]);
    arrfree(texts);
}
