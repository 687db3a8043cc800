#include "base/error.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

#include "base/progress.h"

__attribute__((format(PRINTF_DIALECT, 2, 0))) static void
format_line(Error *line, const char *format, va_list arguments)
{
    vsnprintf(line->text, sizeof line->text, format, arguments);
    for (char *c = line->text; *c; c++)
        if (iscntrl((unsigned char)*c))
            *c = '?';
}

void error_set(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    format_line(error, format, arguments);
    va_end(arguments);
}

void error_prefix(Error *error, const char *format, ...)
{
    const Error cause = *error;
    Error context;
    va_list arguments;
    va_start(arguments, format);
    format_line(&context, format, arguments);
    va_end(arguments);
    error_set(error, "%s: %s", context.text, cause.text);
}

void report(const char *format, ...)
{
    Error line;
    va_list arguments;
    va_start(arguments, format);
    format_line(&line, format, arguments);
    va_end(arguments);
    progress_clear();
    fprintf(stderr, "onedraw: %s\n", line.text);
}
