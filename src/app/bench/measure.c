#include "app/bench/measure.h"

#include "app/methods/methods.h"
#include "base/os.h"

enum { IN_FLIGHT = 3, FEWEST_FRAMES = 3, MOST_FRAMES = 300, SHADER_FRAMES = 30 };
_Static_assert((int)IN_FLIGHT < (int)REPORT_RING, "no report may be dropped");

static const double WARM_UP_SHARE = 0.3; // of a row's time

// A GPU lowers its clocks while a scene loads, to a fifth, and needs steady work to raise them.
static const double WAKING_SECONDS = 1;
enum { MOST_WARM_UP_FRAMES = 5000 };

typedef void TakeReport(void *context, const FrameReport *report);

typedef struct {
    uint32_t lead_in, frames; // the first fill the queue, and are not reported
    TakeReport *take;
    void *context;
    double done_before, share; // of the row, for the progress bar
} Series;

// All waiting is done here, between frames, so none of it counts as a frame's CPU time.
static bool draw_series(LoadedScene *loaded, const Plan *plan, const Settings *settings,
                        const Series *series, Error *error)
{
    const uint32_t total = series->lead_in + series->frames;
    const Meter *meter = &plan->meter;
    meter->bar->label = settings->method->name;
    for (uint32_t drawn = 0, taken = 0; taken < total; taken++) {
        for (; drawn < total && drawn - taken < IN_FLIGHT; drawn++) {
            const Viewpoint viewpoint =
                sequence_frame(&plan->sequence, MAX(drawn, series->lead_in) - series->lead_in);
            if (!loaded_scene_draw(loaded, settings, &viewpoint, error))
                return false;
        }
        FrameReport report;
        reports_take(&loaded->renderer->reports, true, &report);
        if (series->take && taken >= series->lead_in)
            series->take(series->context, &report);
        const double done = series->done_before + series->share * taken / total;
        progress_show(meter->bar, meter->start + meter->length * done);
    }
    return true;
}

// Of the timed frames, as stb_ds arrays.
typedef struct {
    double *cpu, *gpu, *cull, *passes[PASS_COUNT], *shaders[MAX_MARKS];
    Row *row;
} Samples;

static void take_totals(void *context, const FrameReport *report)
{
    Samples *samples = context;
    arrput(samples->cpu, report->cpu_ms);
    arrput(samples->gpu, report->gpu_ms);
    arrput(samples->cull, report->cull_ms);
    for (int pass = 0; pass < PASS_COUNT; pass++)
        arrput(samples->passes[pass], report->pass_ms[pass]);
    samples->row->last = *report;
}

static void take_shaders(void *context, const FrameReport *report)
{
    Samples *samples = context;
    samples->row->shader_count = report->stretch_count;
    for (uint32_t i = 0; i < report->stretch_count; i++) {
        samples->row->shaders[i] = report->stretches[i];
        arrput(samples->shaders[i], report->stretches[i].ms);
    }
}

static Spread spread_and_free(double *values)
{
    const Spread spread = spread_of(values, count_of(values));
    arrfree(values);
    return spread;
}

static void summarise(Samples *samples, Row *row)
{
    row->frames = count_of(samples->cpu);
    row->cpu = spread_and_free(samples->cpu);
    row->gpu = spread_and_free(samples->gpu);
    row->cull_ms = spread_and_free(samples->cull).median;
    for (int pass = 0; pass < PASS_COUNT; pass++)
        row->pass_ms[pass] = spread_and_free(samples->passes[pass]).median;
    for (int i = 0; i < MAX_MARKS; i++)
        row->shaders[i].ms = spread_and_free(samples->shaders[i]).median;
}

// The first frame compiles shaders and has no depth to cull against; the second shows the pace.
static bool draw_first_frames(LoadedScene *loaded, const Plan *plan, Row *row, double *pace,
                              Error *error)
{
    const Series one = {.lead_in = 1};
    if (!draw_series(loaded, plan, &row->settings, &one, error))
        return false;
    row->first_frame_done = os_seconds();
    const bool ok = draw_series(loaded, plan, &row->settings, &one, error);
    *pace = MAX(os_seconds() - row->first_frame_done, 1e-6);
    return ok;
}

bool measure_row(LoadedScene *loaded, const Plan *plan, Row *row, Error *error)
{
    loaded->renderer->reports.timing.flush_each_mark = loaded->renderer->gpu.gl->can.software;
    const bool wakes_gpu =
        loaded->renderer->reports.frames == 0 && !loaded->renderer->gpu.gl->can.software;
    const double warm_up = wakes_gpu ? WAKING_SECONDS : plan->seconds * WARM_UP_SHARE;
    double pace;
    if (!draw_first_frames(loaded, plan, row, &pace, error))
        return false;
    const double fit = MIN(plan->seconds / pace, MOST_FRAMES);
    Samples samples = {.row = row};
    Series series = {.lead_in = (uint32_t)MIN(warm_up / pace, MOST_WARM_UP_FRAMES),
                     .frames = plan->frames ? plan->frames : MAX((uint32_t)fit, FEWEST_FRAMES),
                     .take = take_totals,
                     .context = &samples,
                     .share = 1};
    bool ok = true;
    if (sequence_moves(&plan->sequence)) {
        // The warm-up repeats the first view, more often in a fast row, so frame_ms leaves it out.
        ok = draw_series(loaded, plan, &row->settings, &(Series){.lead_in = series.lead_in}, error);
        series.lead_in = 0;
    }
    const double start = os_seconds();
    ok = ok && draw_series(loaded, plan, &row->settings, &series, error);
    row->frame_ms = (os_seconds() - start) * 1e3 / (series.lead_in + series.frames);
    row->gpu_bytes = renderer_gpu_bytes(loaded->renderer);

    if (ok && plan->each_shader) {
        series.lead_in = MAX(MIN(series.lead_in, IN_FLIGHT), 1); // back to the first view
        series.frames = MIN(series.frames, SHADER_FRAMES);
        series.take = take_shaders;
        series.done_before = 1;
        series.share = 0;
        loaded->renderer->reports.timing.each_shader = true;
        ok = draw_series(loaded, plan, &row->settings, &series, error);
        loaded->renderer->reports.timing.each_shader = false;
    }
    summarise(&samples, row);
    return ok && gl_check(loaded->renderer->gpu.gl, error);
}
