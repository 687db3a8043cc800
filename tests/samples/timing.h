// Times a sample's frames over one round of its flight. Include it after the sample.
#pragma once

#include <time.h>

typedef struct {
    double cpu, gpu; // milliseconds
} Times;

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, ascending);
    return values[count / 2];
}

// `time_frame` waits for the GPU before it returns, so that no frame's CPU time holds a wait.
static void report(const char *name, Times (*time_frame)(const Frame *))
{
    enum { WARM_UP = 10, FRAMES = 157 }; // a frame for each second of the flight
    double cpu[FRAMES], gpu[FRAMES];
    for (int i = -WARM_UP; i < FRAMES; i++) {
        const Frame frame = fly(i, WIDTH, HEIGHT, false);
        const Times times = time_frame(&frame);
        if (i >= 0) {
            cpu[i] = times.cpu;
            gpu[i] = times.gpu;
        }
    }
    printf("%-22s %5d batches   CPU %7.3f ms   GPU %7.3f ms\n", name, BATCHES, median(cpu, FRAMES),
           median(gpu, FRAMES));
}
