#include "app/bench/bench.h"

#include "app/bench/estimate.h"
#include "app/bench/labels.h"
#include "app/methods/methods.h"
#include "lib/layout/cluster/gain.h"

// Only a first frame, with no depth to cull against, comes near an upper bound.
static const double UPPER_BOUND_ALLOWANCE = 10;

enum { PATH_ESTIMATES = 16 };

static Row bench_row(const Layout *layout, const Settings *settings)
{
    Row row = {.settings = settings_in_use(settings)};
    row.cull = settings->method->submits_all ? 0 : row.settings.cull;
    row.settings.cull = settings->cull; // the shadow maps are culled alike for every method
    if (settings->distance == 0 && layout->scene->draw_distance == 0)
        row.cull &= ~(uint32_t)CULL_DISTANCE;
    const ClusterGain gain = cluster_gain(layout);
    if (settings->method->rasteriser == RASTERISER_FIXED_FUNCTION &&
        !clusters_may_pay(&gain, settings->lod_error, false))
        row.cull &= ~(uint32_t)CULL_CLUSTER;
    if (count_of(layout->batches) > count_of(layout->models))
        row.lod_error = settings->lod_error;
    return row;
}

static bool are_alike(const Row *a, const Row *b)
{
    return a->settings.method == b->settings.method && a->cull == b->cull &&
           a->lod_error == b->lod_error && a->settings.compaction == b->settings.compaction;
}

const Row *bench_row_like(const Bench *bench, const Row *row)
{
    for (uint32_t i = 0; i < count_of(bench->rows); i++)
        if (are_alike(&bench->rows[i], row) && row_is_timed(&bench->rows[i]))
            return &bench->rows[i];
    return NULL;
}

const Row *bench_method_row(const Bench *bench, const Method *method)
{
    for (uint32_t i = 0; i < count_of(bench->rows); i++)
        if (bench->rows[i].settings.method == method && !bench->rows[i].variant)
            return row_is_timed(&bench->rows[i]) ? &bench->rows[i] : NULL;
    return NULL;
}

// Unless it changes nothing in this scene.
static void add_variant(Bench *bench, const Layout *layout, const char *name, Settings settings)
{
    Row row = bench_row(layout, &settings);
    row.variant = name;
    for (uint32_t i = 0; i < count_of(bench->rows); i++)
        if (are_alike(&bench->rows[i], &row))
            return;
    arrput(bench->rows, row);
}

static void add_variants(Bench *bench, const Layout *layout, Settings asked)
{
    asked.method = &MULTIDRAW;
    const Settings usual = settings_in_use(&asked);
    Settings whole_objects = usual, other_compaction = usual, no_occlusion = usual, no_lod = usual;
    whole_objects.cull &= ~(uint32_t)CULL_CLUSTER;
    other_compaction.compaction =
        usual.compaction == COMPACTION_SCAN ? COMPACTION_ATOMIC : COMPACTION_SCAN;
    no_occlusion.cull &= ~(uint32_t)CULL_OCCLUSION;
    no_lod.lod_error = 0;
    add_variant(bench, layout, "no clusters", whole_objects);
    add_variant(bench, layout, COMPACTION_NAMES[other_compaction.compaction], other_compaction);
    add_variant(bench, layout, "no occlusion", no_occlusion);
    add_variant(bench, layout, "no LOD", no_lod);
}

// Of the first frame, or the heaviest of a few along the path.
static Workload heaviest_workload(const Bench *bench, const Renderer *r, const Plan *plan,
                                  const Row *row)
{
    const uint32_t samples = plan->sequence.path ? MIN(plan->frames, PATH_ESTIMATES) : 1;
    Workload heaviest = {0};
    for (uint32_t i = 0; i < samples; i++) {
        const Viewpoint viewpoint =
            sequence_frame(&plan->sequence, (uint32_t)((uint64_t)plan->frames * i / samples));
        const Workload workload =
            estimate_workload(r, &viewpoint, row, bench->rows, count_of(bench->rows));
        heaviest = workload.triangles >= heaviest.triangles ? workload : heaviest;
    }
    return heaviest;
}

// Fills in row->skipped if it is. Most rows are safe on any machine, and need no measurement.
static bool skip_if_slow(const Bench *bench, LoadedScene *loaded, const BenchRequest *request,
                         Row *row, Error *error)
{
    const Workload workload = heaviest_workload(bench, loaded->renderer, &request->plan, row);
    const double allowance = workload.is_upper_bound ? UPPER_BOUND_ALLOWANCE : 1;
    const double frame_limit = request->frame_limit * allowance;
    const bool must_be_timed = row->settings.method == &MULTIDRAW && !row->variant;
    const double limit =
        request->path_limit == 0 || must_be_timed
            ? frame_limit
            : fmin(frame_limit, request->path_limit * allowance / request->plan.frames);
    const Machine slow = slow_machine(bench->software);
    if (estimate_seconds(&workload, &slow) <= limit)
        return true;
    if (!machine_measure(request->machine, loaded->renderer->gpu.programs, error))
        return false;
    const double seconds = estimate_seconds(&workload, request->machine);
    if (seconds > frame_limit)
        error_set(&row->skipped, "about %s s a frame for %s million triangles; --frame-limit is %g",
                  figure(seconds).text, figure(workload.triangles / 1e6).text,
                  request->frame_limit);
    else if (seconds > limit)
        error_set(&row->skipped, "about %s s for the path; --frames or --frame-limit has it timed",
                  figure(seconds * request->plan.frames).text);
    return true;
}

static bool time_row(Bench *bench, LoadedScene *loaded, const BenchRequest *request, Row *row,
                     uint32_t turn, Error *error)
{
    if (!method_can_run(row->settings.method, loaded->renderer, &row->skipped))
        return true;
    if (!skip_if_slow(bench, loaded, request, row, error))
        return false;
    if (row->skipped.text[0])
        return true;
    Plan plan = request->plan;
    plan.meter = meter_part(plan.meter, turn, count_of(bench->rows));
    if (!measure_row(loaded, &plan, row, error))
        return failure_in(error, "%s", row->settings.method->name);
    if (bench->gpu_bytes == 0) {
        bench->gpu_bytes = row->gpu_bytes;
        bench->first_frame_done = row->first_frame_done;
    }
    return true;
}

bool bench_run(Bench *bench, LoadedScene *loaded, const BenchRequest *request, Error *error)
{
    *bench = (Bench){.scene = request->scene,
                     .renderer = loaded->renderer->gpu.gl->can.renderer,
                     .software = loaded->renderer->gpu.gl->can.software,
                     .width = request->plan.sequence.first.width,
                     .height = request->plan.sequence.first.height,
                     .objects = layout_shown_objects(&loaded->layout),
                     .batches = count_of(loaded->layout.batches)};
    uint32_t first = 0;
    for (uint32_t i = 0; request->methods[i]; i++) {
        Settings settings = request->settings;
        settings.method = request->methods[i];
        arrput(bench->rows, bench_row(&loaded->layout, &settings));
        first = settings.method == &MULTIDRAW ? i : first;
    }
    if (request->variants)
        add_variants(bench, &loaded->layout, request->settings);

    bool ok = true;
    for (uint32_t turn = 0; ok && turn < count_of(bench->rows); turn++) {
        const uint32_t index = turn == 0 ? first : turn - (turn <= first);
        ok = time_row(bench, loaded, request, &bench->rows[index], turn, error);
    }
    return ok;
}

void bench_free(Bench *bench)
{
    for (uint32_t i = 0; i < count_of(bench->rows); i++)
        arrfree(bench->rows[i].times);
    arrfree(bench->rows);
    arrfree(bench->route.meshes);
}
