#include "app/viewer/overlay/history.h"

#include <string.h>

#include "base/memory.h"

static const double SECONDS_A_MEAN = 0.4;

Times history_at(const History *history, uint32_t age)
{
    return age < history->count ? history->recent[(history->count - 1 - age) % HISTORY_LENGTH]
                                : (Times){0};
}

static Times mean_of_latest(const History *history, uint32_t count)
{
    Times mean = {0};
    for (uint32_t age = 0; age < count; age++) {
        const Times times = history_at(history, age);
        mean.cpu_ms += times.cpu_ms / count;
        mean.gpu_ms += times.gpu_ms / count;
        for (int pass = 0; pass < PASS_COUNT; pass++) {
            mean.pass_cpu_ms[pass] += times.pass_cpu_ms[pass] / count;
            mean.pass_gpu_ms[pass] += times.pass_gpu_ms[pass] / count;
        }
    }
    return mean;
}

void history_add(History *history, const FrameReport *report, double now)
{
    history->latest = *report;
    Times *times = &history->recent[history->count++ % HISTORY_LENGTH];
    *times = (Times){.cpu_ms = report->cpu_ms, .gpu_ms = report->gpu_ms};
    memcpy(times->pass_cpu_ms, report->pass_cpu_ms, sizeof times->pass_cpu_ms);
    memcpy(times->pass_gpu_ms, report->pass_ms, sizeof times->pass_gpu_ms);

    const double seconds = now - history->seconds_at_mean;
    if (history->count > 1 && seconds < SECONDS_A_MEAN)
        return;
    const uint64_t frames = history->count - history->count_at_mean;
    history->mean = mean_of_latest(history, (uint32_t)MIN(frames, HISTORY_LENGTH));
    history->frames_a_second = history->count > 1 ? (double)frames / seconds : 0;
    history->count_at_mean = history->count;
    history->seconds_at_mean = now;
}
