#include "support/crash.h"

#include <execinfo.h>
#include <signal.h>
#include <unistd.h>

enum { MOST_FRAMES = 48 };

static void print_stack(int number, siginfo_t *cause, void *context)
{
    (void)context;
    psiginfo(cause, "crashed");
    void *frames[MOST_FRAMES];
    backtrace_symbols_fd(frames, backtrace(frames, MOST_FRAMES), STDERR_FILENO);
    _exit(128 + number);
}

void trace_crashes(void)
{
    const struct sigaction action = {.sa_sigaction = print_stack, .sa_flags = SA_SIGINFO};
    sigaction(SIGBUS, &action, NULL);
    sigaction(SIGSEGV, &action, NULL);
}
