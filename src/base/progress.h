// A progress bar on standard error. It shows only on a terminal, and only once the work has
// taken long enough to wonder about.
#pragma once

typedef struct {
    const char *label;
    double next_drawing;
} Progress;

// Until a program calls this nothing is shown, so that the library never prints.
void progress_enable(void);

Progress progress_start(const char *label);
void progress_show(Progress *progress, double fraction);
void progress_clear(void);
