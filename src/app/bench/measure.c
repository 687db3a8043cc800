#include "app/bench/measure.h"

#include <string.h>

#include "app/methods/methods.h"
#include "base/os.h"
#include "lib/streaming.h"

enum { IN_FLIGHT = 3, FEWEST_FRAMES = 3, MOST_FRAMES = 300, SHADER_FRAMES = 30 };
enum { STILL_LEAD_IN = 8, STILL_FRAMES = 4 };
_Static_assert((int)IN_FLIGHT < (int)REPORT_RING, "no report may be dropped");

static const double WARM_UP_SHARE = 0.3; // of a row's time

// A GPU lowers its clocks while a scene loads, to a fifth, and needs steady work to raise them.
static const double WAKING_SECONDS = 1, IDLE_SECONDS = 0.2;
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
        if (report.pages.budget_is_too_small && report.pages.missing > 0)
            return budget_too_small(settings, &report.pages, error);
        if (series->take && taken >= series->lead_in)
            series->take(series->context, &report);
        const double done = series->done_before + series->share * taken / total;
        progress_show(meter->bar, meter->start + meter->length * done);
    }
    return true;
}

typedef struct {
    double *shaders[MAX_MARKS]; // of each frame, as stb_ds arrays
    Row *row;
} Samples;

static void take_totals(void *context, const FrameReport *report)
{
    Row *row = ((Samples *)context)->row;
    FrameTimes times = {.cpu_ms = report->cpu_ms,
                        .gpu_ms = report->gpu_ms,
                        .cull_ms = report->cull_ms,
                        .draw_calls = report->draw_calls,
                        .objects = report->drawn_objects,
                        .missing_pages = report->pages.missing,
                        .triangles = report->drawn_triangles};
    memcpy(times.pass_ms, report->pass_ms, sizeof times.pass_ms);
    arrput(row->times, times);
    row->last = *report;
    if (report->drawn_triangles >= row->heaviest.drawn_triangles)
        row->heaviest = *report;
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

static void take_cost(void *costs, const FrameReport *report)
{
    arrput(*(double **)costs, fmax(report->cpu_ms, report->gpu_ms));
}

static Spread spread_and_free(double *values)
{
    const Spread spread = spread_of(values, count_of(values));
    arrfree(values);
    return spread;
}

// Of the double at `offset` in each frame's times.
static Spread spread_at(const Row *row, size_t offset)
{
    double *values = NULL;
    for (uint32_t i = 0; i < row->frames; i++)
        memcpy(arraddnptr(values, 1), (const char *)&row->times[i] + offset, sizeof *values);
    return spread_and_free(values);
}

void row_summarise(Row *row)
{
    row->frames = count_of(row->times);
    row->cpu = spread_at(row, offsetof(FrameTimes, cpu_ms));
    row->gpu = spread_at(row, offsetof(FrameTimes, gpu_ms));
    row->cull_ms = spread_at(row, offsetof(FrameTimes, cull_ms)).median;
    for (size_t pass = 0; pass < PASS_COUNT; pass++)
        row->pass_ms[pass] =
            spread_at(row, offsetof(FrameTimes, pass_ms) + pass * sizeof(double)).median;
    double *costs = NULL;
    for (uint32_t i = 0; i < row->frames; i++)
        arrput(costs, frame_cost(&row->times[i]));
    row->cost = spread_and_free(costs);
}

// The camera and the animation both stand still, and all that frames reuse has time to settle.
static bool measure_stills(LoadedScene *loaded, const Plan *plan, Row *row, Error *error)
{
    const uint32_t stills = MIN(plan->stills, row->frames);
    double *medians = NULL;
    bool ok = true;
    for (uint32_t i = 0; ok && i < stills; i++) {
        const uint32_t frame = spread_frame(i, stills, row->frames);
        Plan still = *plan;
        still.sequence = (Sequence){sequence_frame(&plan->sequence, frame), .rate = HUGE_VAL};
        double *costs = NULL;
        const Series series = {STILL_LEAD_IN, STILL_FRAMES, take_cost, &costs, .done_before = 1};
        ok = draw_series(loaded, &still, &row->settings, &series, error);
        row->times[frame].still_ms = spread_and_free(costs).median;
        arrput(medians, row->times[frame].still_ms);
    }
    row->still_ms = spread_and_free(medians).median;
    return ok;
}

// The first frame compiles shaders and has no depth to cull against; the second shows the pace.
static bool draw_first_frames(LoadedScene *loaded, const Plan *plan, Row *row, double *pace,
                              Error *error)
{
    const Series one = {.lead_in = 1};
    const Viewpoint first = sequence_frame(&plan->sequence, 0);
    loaded->patience = PATIENCE_FOR_LISTS;
    if (!loaded_scene_draw(loaded, &row->settings, &first, error))
        return false;
    loaded->patience = PATIENCE_NONE;
    reports_take_last(&loaded->renderer->reports);
    row->first_frame_done = os_seconds();
    renderer_catch_up(loaded->renderer, (CatchUp){.fills = true});
    glFinish();
    const double start = os_seconds();
    const bool ok = draw_series(loaded, plan, &row->settings, &one, error);
    *pace = MAX(os_seconds() - start, 1e-6);
    return ok;
}

bool measure_row(LoadedScene *loaded, const Plan *plan, Row *row, Error *error)
{
    loaded->renderer->reports.timing.flush_each_mark = loaded->renderer->gpu.gl->can.software;
    const bool is_first = loaded->renderer->reports.frames == 0;
    const double begun = os_seconds();
    double pace;
    if (!draw_first_frames(loaded, plan, row, &pace, error))
        return false;
    // A GPU that has waited for the shader compiler has lowered its clocks again.
    const bool has_idled = is_first || row->first_frame_done - begun > IDLE_SECONDS;
    const double warm_up = has_idled && !loaded->renderer->gpu.gl->can.software
                               ? WAKING_SECONDS
                               : plan->seconds * WARM_UP_SHARE;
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
        // A frame that finds the queue empty waits for the CPU, and would be a path's worst.
        series.lead_in = plan->sequence.path ? IN_FLIGHT : 0;
    }
    const double start = os_seconds();
    ok = ok && draw_series(loaded, plan, &row->settings, &series, error);
    row->frame_ms = (os_seconds() - start) * 1e3 / (series.lead_in + series.frames);
    row->gpu_bytes = renderer_gpu_bytes(loaded->renderer);

    if (ok && plan->each_shader) {
        series.lead_in = MAX(MIN(series.lead_in, IN_FLIGHT), 1); // back to the first view
        series.frames = MIN(series.frames, SHADER_FRAMES);
        Plan sparse = *plan;
        if (plan->sequence.path) // so that they cover as much of it
            sparse.sequence.rate *= (double)series.frames / plan->frames;
        series.take = take_shaders;
        series.done_before = 1;
        series.share = 0;
        loaded->renderer->reports.timing.each_shader = true;
        ok = draw_series(loaded, &sparse, &row->settings, &series, error);
        loaded->renderer->reports.timing.each_shader = false;
    }
    row_summarise(row);
    for (int i = 0; i < MAX_MARKS; i++)
        row->shaders[i].ms = spread_and_free(samples.shaders[i]).median;
    return ok && measure_stills(loaded, plan, row, error) &&
           gl_check(loaded->renderer->gpu.gl, error);
}
