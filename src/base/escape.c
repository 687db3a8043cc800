#include "base/escape.h"

#include <stdlib.h>

#include "base/error.h"

static _Thread_local Escape *innermost;

void escape_open(Escape *escape)
{
    escape->outer = innermost;
    innermost = escape;
}

void escape_close(Escape *escape)
{
    innermost = escape->outer;
}

void escape_now(double missing_bytes)
{
    if (!innermost) {
        report("out of memory: %.0f MiB more were needed", missing_bytes / (1 << 20));
        _Exit(EXIT_FAILURE);
    }
    innermost->missing_bytes = missing_bytes;
    longjmp(innermost->jump, 1);
}

double escape_caught(void (*work)(void *context), void *context)
{
    ESCAPE_HERE(escape)
    {
        return escape.missing_bytes; // NOLINT(clang-analyzer-core.StackAddressEscape): see below
    }
    work(context);
    return 0; // NOLINT(clang-analyzer-core.StackAddressEscape): the cleanup attribute unlinks it
}
