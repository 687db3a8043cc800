// Programs that run beside a test, and end with it at the latest.
#pragma once

#include "support/test.h"

#include "base/os.h"

typedef struct {
    intptr_t id; // 0 once it has ended
    int status;
    const char *output_path, *errors_path;
} Process;

// In the scratch folder. `arguments` ends with NULL.
Process process_start(const char *const *arguments);
bool process_runs(Process *process);
void process_stop(Process *process);

// What it has written so far. The text lasts until the next call of either.
const char *process_output(const Process *process);
const char *process_errors(const Process *process);

// The limit is for a failing test; a passing one waits only as long as the machine needs.
#define wait_until(condition)                                                                      \
    for (const double waiting_since = os_seconds(); !(condition);)                                 \
    pause_or_give_up(waiting_since, __LINE__, #condition)
void pause_or_give_up(double since, int line, const char *condition);
