#include "base/progress.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/os.h"

static const double QUIET_SECONDS = 0.4, REDRAW_SECONDS = 0.1;
static const char FULL_BAR[] = "##############################";

static atomic_int columns_shown; // erased with spaces, since not every console knows escape codes
static bool is_enabled;

static struct {
    const char *_Atomic label;
    _Atomic double next_drawing;
    atomic_uint_fast64_t done, total;
} job;

void progress_enable(void)
{
    is_enabled = true;
}

Progress progress_start(const char *label)
{
    return (Progress){label, os_seconds() + QUIET_SECONDS};
}

void progress_show(Progress *progress, double fraction)
{
    if (!is_enabled || os_seconds() < progress->next_drawing || !os_errors_go_to_terminal())
        return;
    progress->next_drawing = os_seconds() + REDRAW_SECONDS;
    const int width = (int)sizeof FULL_BAR - 1;
    const double done = MIN(fraction, 1.0);
    char line[80];
    snprintf(line, sizeof line, "[%-*.*s] %3.0f%% %s", width, (int)(done * width), FULL_BAR,
             100 * done, progress->label);
    fprintf(stderr, "\r%-*s", atomic_exchange(&columns_shown, (int)strlen(line)), line);
}

void progress_clear(void)
{
    const int columns = atomic_exchange(&columns_shown, 0);
    if (columns > 0)
        fprintf(stderr, "\r%*s\r", columns, "");
}

void progress_begin(const char *label, uint64_t total)
{
    job.label = label;
    job.next_drawing = progress_start(label).next_drawing;
    job.done = 0;
    job.total = total;
}

void progress_advance(uint64_t amount)
{
    static atomic_flag is_drawing = ATOMIC_FLAG_INIT;
    job.done += amount;
    if (!is_enabled || job.total == 0 || atomic_flag_test_and_set(&is_drawing))
        return;
    Progress progress = {job.label, job.next_drawing};
    progress_show(&progress, MAX(progress_of_job(), 0));
    job.next_drawing = progress.next_drawing;
    atomic_flag_clear(&is_drawing);
}

void progress_end(void)
{
    job.total = 0;
    progress_clear();
}

double progress_of_job(void)
{
    const uint64_t total = job.total, done = job.done;
    return total > 0 ? (double)MIN(done, total) / (double)total : -1;
}
