#include "base/progress.h"

#include <stdatomic.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/os.h"

static const double QUIET_SECONDS = 0.4, REDRAW_SECONDS = 0.1;
static const char FULL_BAR[] = "##############################";

static atomic_bool on_screen;
static bool is_enabled;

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
    fprintf(stderr, "\r[%-*.*s] %3.0f%% %s\033[K", width, (int)(done * width), FULL_BAR, 100 * done,
            progress->label);
    on_screen = true;
}

void progress_clear(void)
{
    if (atomic_exchange(&on_screen, false))
        fputs("\r\033[K", stderr);
}
