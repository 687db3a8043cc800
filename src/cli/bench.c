#include "base/os.h"
#include "cli/commands.h"
#include "cli/json.h"
#include "cli/offscreen.h"
#include "render/frame.h"

enum { WARM_UP = 5, FRAMES_IN_FLIGHT = 3 };

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(const FrameReport *reports, uint32_t count, size_t offset)
{
    double *values = allocate(count, sizeof *values);
    for (uint32_t i = 0; i < count; i++)
        values[i] = *(const double *)((const char *)&reports[i] + offset);
    qsort(values, count, sizeof *values, compare);
    const double middle = values[count / 2];
    free(values);
    return middle;
}

Status command_bench(const Options *options, Error *error)
{
    const double start = os_seconds();
    Offscreen offscreen;
    if (!offscreen_open(&offscreen, options, shapes_for(&options->settings), error))
        return STATUS_FAILED;
    Renderer *r = offscreen.stage.renderer;
    r->reports.time_each_shader = options->passes;
    const uint32_t frames = options->frames ? options->frames : 50;
    FrameReport *reports = allocate(frames + WARM_UP, sizeof *reports);
    bool ok = true;
    double load_ms = 0;
    uint32_t taken = 0;
    for (uint32_t frame = 0; ok && frame < frames + WARM_UP; frame++) {
        const Shot shot = shot_after(offscreen.shot, frame, options->turn);
        ok = frame_draw(r, &options->settings, &shot, error);
        if (frame == 0 || frame - taken >= FRAMES_IN_FLIGHT)
            taken += reports_take(&r->reports, true, &reports[taken]);
        if (frame == 0)
            load_ms = (os_seconds() - start) * 1e3;
    }
    while (ok && taken < frames + WARM_UP)
        taken += reports_take(&r->reports, true, &reports[taken]);
    if (ok) {
        const FrameReport *timed = reports + WARM_UP, *last = &timed[frames - 1];
        printf("load %.0f ms, %.1f MB, cpu %.4f gpu %.4f cull %.4f objects %u triangles %lu "
               "commands %u clusters %u/%u\n",
               load_ms, (double)renderer_gpu_bytes(r) / 1e6,
               median(timed, frames, offsetof(FrameReport, cpu_ms)),
               median(timed, frames, offsetof(FrameReport, gpu_ms)),
               median(timed, frames, offsetof(FrameReport, cull_ms)), last->drawn_objects,
               last->drawn_triangles, last->commands, last->clusters_drawn, last->clusters_tested);
        for (uint32_t i = 0; i < last->stretch_count; i++)
            printf(
                "%s %.3f%s", last->stretches[i].label,
                median(timed, frames, offsetof(FrameReport, stretches[0].ms) + i * sizeof(Stretch)),
                i + 1 < last->stretch_count ? ", " : "\n");
    }
    free(reports);
    offscreen_close(&offscreen);
    return ok ? STATUS_OK : STATUS_FAILED;
}
