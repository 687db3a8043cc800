#include "app/bench/verdict.h"

#include "app/bench/labels.h"
#include "app/bench/route.h"
#include "app/methods/methods.h"
#include "base/grouped.h"

#define say(verdict, ...) arrput(*(verdict), format_text(__VA_ARGS__))

static Label compared(double ms, double other_ms)
{
    Label label = {"about the same"};
    const double ratio = fmax(ms, other_ms) / fmax(fmin(ms, other_ms), 1e-6);
    if (beats(ms, other_ms) || beats(other_ms, ms))
        snprintf(label.text, sizeof label.text, "%.*f times as %s",
                 ratio < 2    ? 2
                 : ratio < 20 ? 1
                              : 0,
                 ratio, ms < other_ms ? "fast" : "slow");
    return label;
}

static bool is_any(const Row *row)
{
    (void)row;
    return true;
}

static bool is_cpu_driven(const Row *row)
{
    return !(row->settings.method->cull & CULL_OCCLUSION);
}

static bool is_multidraw(const Row *row)
{
    return row->settings.method == &MULTIDRAW;
}

// Among the rows that draw the same picture as the first.
static const Row *fastest(const Bench *bench, bool (*qualifies)(const Row *))
{
    const Row *best = NULL;
    for (const Row *row = bench->rows; row < bench->rows + count_of(bench->rows); row++)
        if (row_is_timed(row) && qualifies(row) && row->lod_error == bench->rows->lod_error &&
            (!best || row_ms(row) < row_ms(best)))
            best = row;
    return best;
}

static void judge_gpu_driven(char ***verdict, const Bench *bench)
{
    const Row *gpu = fastest(bench, is_multidraw), *cpu = fastest(bench, is_cpu_driven);
    if (!gpu || !cpu)
        return;
    const char *conclusion = beats(row_ms(gpu), row_ms(cpu)) ? "pays here"
                             : beats(gpu->cpu.median, cpu->cpu.median)
                                 ? "is not worth it here, unless CPU time is what you lack"
                                 : "is not worth it here";
    say(verdict,
        "Letting the GPU decide %s: %s takes %s ms a frame (%s ms of CPU time), and %s, the best "
        "way without it, %s ms (%s ms).",
        conclusion, row_label(gpu).text, figure(row_ms(gpu)).text, figure(gpu->cpu.median).text,
        row_label(cpu).text, figure(row_ms(cpu)).text, figure(cpu->cpu.median).text);
}

// Against the multidraw row with the same culling, so that only the calls differ.
static void judge_one_call(char ***verdict, const Bench *bench)
{
    const Row *many = bench_method_row(bench, &PER_BATCH);
    if (!many)
        return;
    Row wanted = *many;
    wanted.settings.method = &MULTIDRAW;
    const Row *one = bench_row_like(bench, &wanted);
    if (!one)
        return;
    say(verdict,
        "With the same culling, multidraw's %u call%s take%s %s ms of CPU time and per-batch's %s "
        "take %s ms: %s. On the GPU it is %s ms against %s ms. %s",
        one->last.draw_calls, one->last.draw_calls == 1 ? "" : "s",
        one->last.draw_calls == 1 ? "s" : "", figure(one->cpu.median).text,
        grouped(many->last.draw_calls).text, figure(many->cpu.median).text,
        compared(one->cpu.median, many->cpu.median).text, figure(one->gpu.median).text,
        figure(many->gpu.median).text,
        beats(row_ms(one), row_ms(many)) ? "One call makes the frame faster."
        : beats(one->cpu.median, many->cpu.median)
            ? "One call frees the CPU, but the frame is no faster."
            : "One call is not worth it here.");
}

static uint64_t mean_triangles(const Row *row)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count_of(row->times); i++)
        sum += row->times[i].triangles;
    return sum / MAX(count_of(row->times), 1);
}

static void judge_feature(char ***verdict, const char *feature, const Row *with, const Row *without)
{
    if (!without)
        say(verdict, "%s pays: without it a frame was too slow to time.", feature);
    if (!without || without == with)
        return;
    say(verdict, "%s %s: %s ms and %s triangles with it, %s ms and %s without (%s).", feature,
        beats(row_ms(with), row_ms(without)) ? "pays" : "is not worth it here",
        figure(row_ms(with)).text, grouped(mean_triangles(with)).text, figure(row_ms(without)).text,
        grouped(mean_triangles(without)).text, compared(row_ms(with), row_ms(without)).text);
}

// Full detail may be dense enough for the cluster stage, where the usual row is not.
static const Row *row_without_lod(const Bench *bench, Row wanted)
{
    wanted.lod_error = 0;
    const Row *row = bench_row_like(bench, &wanted);
    wanted.cull |= CULL_CLUSTER;
    return row ? row : bench_row_like(bench, &wanted);
}

static void judge_features(char ***verdict, const Bench *bench)
{
    const Row *usual = bench_method_row(bench, &MULTIDRAW);
    if (!usual || !arrlast(bench->rows).variant)
        return;
    Row no_occlusion = *usual, whole_objects = *usual;
    no_occlusion.cull &= ~(uint32_t)CULL_OCCLUSION;
    whole_objects.cull &= ~(uint32_t)CULL_CLUSTER;
    judge_feature(verdict, "Occlusion culling", usual, bench_row_like(bench, &no_occlusion));
    judge_feature(verdict, "Cluster culling", usual, bench_row_like(bench, &whole_objects));
    judge_feature(verdict, "LOD", usual, row_without_lod(bench, *usual));
    if (usual->lod_error == 0 && usual->settings.lod_error > 0)
        say(verdict, "LOD gains nothing here: no mesh of this scene has a simpler level.");

    whole_objects.settings.compaction = COMPACTION_ATOMIC;
    const Row *atomic = bench_row_like(bench, &whole_objects);
    whole_objects.settings.compaction = COMPACTION_SCAN;
    const Row *scan = bench_row_like(bench, &whole_objects);
    if (atomic && scan)
        say(verdict,
            "Culling takes %s ms with scan compaction's stable order, and %s ms with atomics.",
            figure(scan->cull_ms).text, figure(atomic->cull_ms).text);
}

static void add_notes(char ***verdict, const Bench *bench, const Machine *machine)
{
    if (machine->is_measured)
        say(verdict,
            "One draw call costs %s µs of CPU time, and %s µs after a change of texture and "
            "uniform (%s and %s µs until the GPU has done it).",
            figure(machine->plain.cpu_us).text, figure(machine->changed_state.cpu_us).text,
            figure(machine->plain.finished_us).text,
            figure(machine->changed_state.finished_us).text);
    for (uint32_t i = 0; i < count_of(bench->rows); i++)
        if (bench->rows[i].settings.method == &PER_BATCH)
            say(verdict, "per-batch is WebGPU's call pattern on a GL driver, without a browser's "
                         "validation cost.");
    if (bench->software)
        say(verdict, "This is a software driver: its CPU and GPU times are the same work, and "
                     "none of this carries over to a GPU. The counts do.");
}

// Where the row wins, or NULL if nowhere. The caller frees it.
static char *tell_wins(const Bench *bench, const Section *sections, const Row *row)
{
    char *text = NULL;
    for (const Section *part = sections; part < sections + count_of(sections); part++) {
        if (part->winner != row)
            continue;
        char *longer = format_text("%s%sfrom %.3g to %.3g s (%s ms; %s %s %s)", text ? text : "",
                                   text ? ", and " : "", route_seconds(bench, part->first),
                                   route_seconds(bench, part->end), figure(part->ms).text,
                                   part->second->settings.method->name,
                                   beats(part->ms, part->second_ms) ? "takes" : "is as good, with",
                                   figure(part->second_ms).text);
        free(text);
        text = longer;
    }
    return text;
}

// Each row's wins, and then a line for those that have none.
static void judge_methods(char ***verdict, const Bench *bench, const Row *const *rows)
{
    Section *sections = route_sections(rows);
    char *losers = NULL;
    for (uint32_t i = 0; i < count_of(rows); i++) {
        const char *name = rows[i]->settings.method->name;
        char *wins = tell_wins(bench, sections, rows[i]);
        if (wins) {
            say(verdict, "%s wins %s%s.", name, count_of(sections) == 1 ? "all the way, " : "",
                wins);
        } else {
            char *more = format_text("%s%s%s", losers ? losers : "", losers ? ", " : "", name);
            free(losers);
            losers = more;
        }
        free(wins);
    }
    if (losers)
        say(verdict, "Nowhere the fastest: %s.", losers);
    free(losers);
    arrfree(sections);
}

static void judge_route(char ***verdict, const Bench *bench)
{
    const Row **rows = route_method_rows(bench);
    if (count_of(rows) > 1)
        judge_methods(verdict, bench, rows);
    arrfree(rows);
}

char **verdict_of_bench(const Bench *bench, const Machine *machine)
{
    char **verdict = NULL;
    const Row *best = fastest(bench, is_any);
    if (!best || count_of(bench->rows) < 2)
        return NULL;
    say(&verdict, "On %s the fastest way to draw this %s is %s, at %s ms a frame.", bench->renderer,
        bench->route.frames ? "path" : "view", row_label(best).text, figure(row_ms(best)).text);
    if (bench->route.frames)
        judge_route(&verdict, bench);
    judge_gpu_driven(&verdict, bench);
    judge_one_call(&verdict, bench);
    judge_features(&verdict, bench);
    add_notes(&verdict, bench, machine);
    return verdict;
}

typedef struct {
    double position, ms, other_ms;
} Comparison;

// Where the ratio of the times passes NOISE, on logarithmic axes.
static double crossing(Comparison before, Comparison after)
{
    const double from = log(before.other_ms / before.ms), to = log(after.other_ms / after.ms);
    const double share = (log(NOISE) - from) / (to - from);
    const double position = before.position * pow(after.position / before.position, share);
    const double unit = pow(10, fmax(floor(log10(position)) - 1, 0));
    return round(position / unit) * unit;
}

// Who leads at the largest size that both were timed at, and since when.
static char *tell_lead(const Comparison *comparisons, const char *unit)
{
    uint32_t since = count_of(comparisons) - 1;
    const bool leads = beats(comparisons[since].ms, comparisons[since].other_ms);
    while (since > 0 && beats(comparisons[since - 1].ms, comparisons[since - 1].other_ms) == leads)
        since--;
    if (since == 0)
        return format_text(leads ? "ahead at every size" : "never ahead, so not worth it here");
    return format_text(leads ? "ahead from about %s %s" : "no longer ahead from about %s %s",
                       grouped((uint64_t)crossing(comparisons[since - 1], comparisons[since])).text,
                       unit);
}

static void judge_against(char ***verdict, const Sweep *sweep, const Method *other)
{
    Comparison *frames = NULL, *cpu = NULL;
    for (uint32_t point = 0; point < count_of(sweep->points); point++) {
        const Row *ours = bench_method_row(&sweep->points[point], &MULTIDRAW);
        const Row *theirs = bench_method_row(&sweep->points[point], other);
        const double position = MAX(sweep_position(sweep, point), 1);
        if (ours && theirs) {
            arrput(frames, ((Comparison){position, row_ms(ours), row_ms(theirs)}));
            arrput(cpu, ((Comparison){position, ours->cpu.median, theirs->cpu.median}));
        }
    }
    if (frames && cpu) {
        const char *unit = SWEEP_NAMES[sweep->axis];
        char *by_frame = tell_lead(frames, unit), *by_cpu = tell_lead(cpu, unit);
        say(verdict,
            "Against %s, multidraw's frame is %s. Its CPU time is %s. At %s %s the frame is %s, "
            "and the CPU %s.",
            other->name, by_frame, by_cpu, grouped((uint64_t)arrlast(frames).position).text, unit,
            compared(arrlast(frames).ms, arrlast(frames).other_ms).text,
            compared(arrlast(cpu).ms, arrlast(cpu).other_ms).text);
        free(by_frame);
        free(by_cpu);
    }
    arrfree(frames);
    arrfree(cpu);
}

char **verdict_of_sweep(const Sweep *sweep, const Machine *machine)
{
    char **verdict = NULL;
    const Bench *last = &arrlast(sweep->points);
    const Row *best = fastest(last, is_any);
    if (best)
        say(&verdict, "On %s the fastest at %s %s is %s, at %s ms a frame.", last->renderer,
            grouped(sweep_position(sweep, count_of(sweep->points) - 1)).text,
            SWEEP_NAMES[sweep->axis], row_label(best).text, figure(row_ms(best)).text);
    for (uint32_t i = 0; i < count_of(last->rows); i++)
        if (!is_multidraw(&last->rows[i]))
            judge_against(&verdict, sweep, last->rows[i].settings.method);
    add_notes(&verdict, last, machine);
    return verdict;
}

void verdict_free(char **verdict)
{
    for (uint32_t i = 0; i < count_of(verdict); i++)
        free(verdict[i]);
    arrfree(verdict);
}
