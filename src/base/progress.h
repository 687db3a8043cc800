// A progress bar on standard error. It shows only on a terminal, and only once the work has
// taken long enough to wonder about.
#pragma once

#include <stdint.h>

typedef struct {
    const char *label;
    double next_drawing;
} Progress;

// Until a program calls this nothing is shown, so that the library never prints.
void progress_enable(void);

Progress progress_start(const char *label);
void progress_show(Progress *progress, double fraction);
void progress_clear(void);

// One long job, which any thread may advance. Only one is followed at a time.
void progress_begin(const char *label, uint64_t total);
void progress_advance(uint64_t amount);
void progress_end(void);

// From 0 to 1, or negative if there is no such job.
double progress_of_job(void);
