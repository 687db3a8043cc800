// A way out of deep code when memory runs out, for callers that must not exit. What the abandoned
// code had allocated for itself is lost, so it must not have changed anything shared yet.
#pragma once

#include <setjmp.h>

typedef struct Escape Escape;
struct Escape {
    jmp_buf jump;
    Escape *outer;
    volatile double missing_bytes;
};

// Followed by the block that runs after an escape. It holds until the enclosing block ends.
#define ESCAPE_HERE(name)                                                                          \
    Escape name __attribute__((cleanup(escape_close)));                                            \
    escape_open(&(name));                                                                          \
    if (setjmp((name).jump))

void escape_open(Escape *escape);
void escape_close(Escape *escape);

// To this thread's innermost ESCAPE_HERE. With none, the program ends with one line.
_Noreturn void escape_now(double missing_bytes);

// Runs `work`. Returns how many bytes it lacked, or 0 if it ran to its end.
double escape_caught(void (*work)(void *context), void *context);
