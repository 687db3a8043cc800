#include "support/cli.h"

#include <string.h>

#include "app/bench/chart.h"
#include "app/bench/csv.h"
#include "app/bench/estimate.h"
#include "app/bench/verdict.h"
#include "app/methods/methods.h"
#include "support/gltf_samples.h"
#include "support/gpu.h"

TEST(the_median_and_the_95th_percentile)
{
    double values[100];
    for (int i = 0; i < 100; i++)
        values[i] = 1 + i * 37 % 100;
    const Spread of_100 = spread_of(values, 100), of_3 = spread_of((double[]){9, 1, 2}, 3);
    assert_true(of_100.median == 50.5 && of_100.p95 == 95 && of_100.p99 == 99 &&
                of_100.worst == 100);
    assert_true(of_3.median == 2 && of_3.p95 == 9);
}

static Row timed(const Method *method, uint32_t cull, double cpu_ms, double gpu_ms)
{
    return (Row){.settings.method = method,
                 .cull = cull,
                 .lod_error = 1,
                 .frames = 1,
                 .last.draw_calls = 2,
                 .cpu = {.median = cpu_ms},
                 .gpu = {.median = gpu_ms}};
}

static void expect_said(char **verdict, const char *words)
{
    for (uint32_t i = 0; i < count_of(verdict); i++)
        if (strstr(verdict[i], words))
            return;
    for (uint32_t i = 0; i < count_of(verdict); i++)
        print_message("%s\n", verdict[i]);
    stop_test("the verdict does not say \"%s\"", words);
}

TEST(the_verdict_follows_the_measurements)
{
    const uint32_t all = CULL_CORE | CULL_OCCLUSION;
    Bench bench = {.renderer = "Some GPU"};
    arrput(bench.rows, timed(&CPU_CULL, CULL_CORE, 3, 2));
    arrput(bench.rows, timed(&PER_BATCH, all, 4, 1));
    arrput(bench.rows, timed(&MULTIDRAW, all, 0.1, 1));
    arrput(bench.rows, timed(&MULTIDRAW, CULL_CORE, 0.1, 2));
    arrput(bench.rows, timed(&MULTIDRAW, all, 0.1, 0.5)); // faster, but with another picture
    bench.rows[3].variant = "no occlusion";
    bench.rows[4].variant = "no LOD";
    bench.rows[4].lod_error = 0;

    char **verdict = verdict_of_bench(&bench, &(Machine){0});
    expect_said(verdict, "On Some GPU the fastest way to draw this view is multidraw, at 1.00 ms");
    expect_said(verdict, "Letting the GPU decide pays here");
    expect_said(verdict, "4.00 ms: 40 times as fast");
    expect_said(verdict, "Occlusion culling pays");
    expect_said(verdict, "LOD is not worth it here");
    expect_said(verdict, "without a browser's validation cost");
    verdict_free(verdict);

    bench.rows[0] = timed(&CPU_CULL, CULL_CORE, 0.05, 0.4);
    bench.rows[1].cpu.median = 0.5;
    bench.rows[3].gpu.median = 0.98;
    verdict = verdict_of_bench(&bench, &(Machine){0});
    expect_said(verdict, "is cpu-cull");
    expect_said(verdict, "Letting the GPU decide is not worth it here:");
    expect_said(verdict, "One call frees the CPU, but the frame is no faster");
    expect_said(verdict, "Occlusion culling is not worth it here");
    verdict_free(verdict);
    bench_free(&bench);
}

TEST(lod_is_judged_even_if_only_full_detail_goes_through_the_cluster_stage)
{
    Bench bench = {.renderer = "Some GPU"};
    arrput(bench.rows, timed(&MULTIDRAW, CULL_CORE, 0.1, 1));
    arrput(bench.rows, timed(&MULTIDRAW, CULL_CORE | CULL_CLUSTER, 0.1, 0.5));
    bench.rows[1].variant = "no LOD";
    bench.rows[1].lod_error = 0;
    char **verdict = verdict_of_bench(&bench, &(Machine){0});
    expect_said(verdict, "LOD is not worth it here");
    verdict_free(verdict);

    bench.rows[1].frames = 0;
    verdict = verdict_of_bench(&bench, &(Machine){0});
    expect_said(verdict, "LOD pays: without it a frame was too slow to time");
    verdict_free(verdict);
    bench_free(&bench);
}

// multidraw takes 1 ms at any size, and per-object 1 ms for each 20,000 objects until it is
// skipped.
static Sweep made_up_sweep(const char *scene)
{
    Sweep sweep = {SWEEP_OBJECTS, NULL};
    for (uint32_t objects = 1000; objects <= 1000000; objects *= 10) {
        Bench bench = {.scene = scene, .renderer = "A & B", .objects = objects};
        arrput(bench.rows, timed(&PER_OBJECT, 0, objects / 20000.0, objects / 20000.0));
        arrput(bench.rows, timed(&INSTANCED, 0, 0.01, 0.5));
        arrput(bench.rows, timed(&MULTIDRAW, CULL_CORE, 0.001, 1));
        if (objects == 1000000)
            bench.rows[0] = (Row){.settings.method = &PER_OBJECT, .skipped = {"too, slow"}};
        arrput(sweep.points, bench);
    }
    return sweep;
}

TEST(the_verdict_finds_where_the_methods_cross)
{
    Sweep sweep = made_up_sweep("grid");
    char **verdict = verdict_of_sweep(&sweep, &(Machine){0});
    expect_said(verdict, "per-object, multidraw's frame is ahead from about 21,000 objects");
    expect_said(verdict, "At 100,000 objects the frame is 5.0 times as fast");
    expect_said(verdict, "instanced, multidraw's frame is never ahead, so not worth it here. Its "
                         "CPU time is ahead at every size");
    verdict_free(verdict);
    sweep_free(&sweep);
}

static uint32_t occurrences(const char *text, const char *part)
{
    uint32_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

TEST(a_name_stays_text_in_csv_and_svg)
{
    Sweep sweep = made_up_sweep("=1+\"<script>&\n\xff");
    char *csv, *svg;
    size_t size;
    FILE *stream = memory_stream_open(&csv, &size);
    print_csv(sweep.points, count_of(sweep.points), stream);
    memory_stream_close(stream);
    stream = memory_stream_open(&svg, &size);
    print_chart(&sweep, stream);
    memory_stream_close(stream);

    assert_int_equal(occurrences(csv, "\r\n\"'=1+\"\"<script>&??\",\"A & B\","), 12);
    assert_int_equal(occurrences(csv, "\n"), 13);
    assert_int_equal((occurrences(csv, ",") - 1) % 13, 0); // one comma is in the skipped row's text
    assert_contains(csv, ",,\"too, slow\"\r\n");
    assert_contains(svg, ">=1+\"&#60;script&#62;&#38;??: time");
    assert_contains(svg, "A &#38; B");
    assert_int_equal(occurrences(svg, "<circle"), 2 * 11);
    assert_int_equal(occurrences(svg, "nan") + occurrences(svg, "inf"), 0);
    free(csv);
    free(svg);
    sweep_free(&sweep);
}

TEST(sweeps_end_at_the_size_asked_for_and_within_the_drivers_limit)
{
    Capabilities can = {.storage_block_bytes = 128 << 20};
    SceneRequest *scenes = sweep_scenes(SWEEP_OBJECTS, &(SceneRequest){.name = "grid"}, 0, &can);
    assert_int_equal(count_of(scenes), 8);
    assert_true(scenes[0].objects == 1000 && scenes[3].objects == 30000);
    assert_int_equal(arrlast(scenes).objects, 1 << 21);
    arrfree(scenes);

    scenes =
        sweep_scenes(SWEEP_OBJECTS, &(SceneRequest){.name = "a.glb", .scatter = 50}, 500, &can);
    assert_true(count_of(scenes) == 3 && scenes[0].scatter == 10 && scenes[2].scatter == 50);
    arrfree(scenes);

    scenes = sweep_scenes(SWEEP_BATCHES, &(SceneRequest){.name = "grid"}, 0, &can);
    assert_true(scenes[0].batches == 10 && arrlast(scenes).batches == 10000);
    assert_int_equal(arrlast(scenes).objects, 200000);
    arrfree(scenes);
}

TEST(the_estimate_is_close_to_what_is_then_drawn)
{
    LoadedScene *loaded = gpu_load_builtin("grid", 50000);
    const Viewpoint viewpoint = {.camera = loaded->scene.cameras[0], .width = 16, .height = 9};
    Row row = {.settings = {.method = &CPU_CULL, .cull = CULL_ALL, .show = SHOW_IDS}};
    const double drawn = (double)gpu_draw(loaded, &row.settings, &viewpoint).drawn_triangles;
    assert_true(
        fabs(estimate_workload(loaded->renderer, &viewpoint, &row, NULL, 0).triangles / drawn - 1) <
        0.1);

    row.settings.method = &PER_OBJECT;
    const Workload all = estimate_workload(loaded->renderer, &viewpoint, &row, NULL, 0);
    assert_true(all.calls == 50000 && fabs(all.triangles / (18 * 50000) - 1) < 0.02);
}

static double number(const json_t *json, const char *key)
{
    if (!json_is_number(json_object_get(json, key)))
        stop_test("no number \"%s\"", key);
    return json_number_value(json_object_get(json, key));
}

static const char *text(const json_t *json, const char *key)
{
    return json_string_value(json_object_get(json, key));
}

TEST(the_json_has_a_result_for_each_method_and_the_variants_apart)
{
    const bool software = gpu_can()->software;
    json_t *json =
        output_json(onedraw("bench", "--objects", "300", "--batches", "20", "--size", "48x32",
                            "--frames", "2", "--show", "ids", "--passes", "--json"));
    assert_string_equal(text(json, "renderer"), gpu_can()->renderer);
    assert_int_equal(json_is_true(json_object_get(json, "software")), software);
    assert_true(number(json, "load_ms") > 0 && number(json, "gpu_bytes") > 300 * 64);

    const json_t *results = json_object_get(json, "results");
    size_t count = 0;
    while (METHODS[count])
        count++;
    assert_int_equal(json_array_size(results) + json_array_size(json_object_get(json, "skipped")),
                     count);
    for (size_t i = 0; i < MIN(count, 6); i++) {
        const json_t *result = json_array_get(results, i);
        assert_string_equal(text(result, "method"), METHODS[i]->name);
        assert_true(number(result, "frames") == 2 && number(result, "draw_calls") > 0);
        assert_true(number(result, "cpu_ms") > 0 && number(result, "gpu_ms") > 0);
        assert_true(number(result, "cull_ms") < number(result, "gpu_ms"));
        assert_true(json_array_size(json_object_get(result, "shaders")) > 2);
        assert_int_equal(json_array_size(json_object_get(result, "cull")), i < 2    ? 0
                                                                           : i == 2 ? 2
                                                                                    : 3);
    }
    const json_t *variants = json_object_get(json, "variants");
    assert_int_equal(json_array_size(variants), 2);
    assert_string_equal(text(json_array_get(variants, 0), "compaction"), "scan");
    assert_true(number(json_array_get(variants, 1), "draw_calls") == 1);
    assert_true(number(json_object_get(json_object_get(json, "draw_call"), "plain"), "cpu_us") > 0);
    assert_true(json_array_size(json_object_get(json, "verdict")) >= 6);
}

TEST(a_method_past_the_limit_is_skipped_with_its_estimate)
{
    gpu_programs();
    const Finished *run = onedraw("bench", "--objects", "10000", "--size", "8x8", "--method",
                                  "instanced", "--frame-limit", "1e-9");
    assert_status(run, 0);
    assert_contains(run->output, "instanced      skipped: about ");
    assert_contains(run->output, "0.180 million triangles");
    assert_int_equal(strstr(run->output, "SOFTWARE DRIVER") != NULL, gpu_can()->software);
}

TEST(a_file_is_swept_by_scattering_it)
{
    gpu_programs();
    Builder builder = sample_triangle();
    const char *file = builder_save(&builder, ON_WINDOWS ? "a&b.glb" : "<a&b>.glb");
    const char *chart = scratch_path("chart.svg");
    json_t *json = output_json(onedraw("bench", file, "--sweep", "objects", "--scatter", "2000",
                                       "--method", "instanced", "--size", "8x8", "--show", "ids",
                                       "--frames", "1", "--svg", chart, "--json"));
    assert_string_equal(text(json, "scene"), file);
    const json_t *points = json_object_get(json, "points");
    assert_int_equal(json_array_size(points), 2);
    assert_true(number(json_array_get(points, 1), "objects") == 2000);
    Bytes svg;
    Error error;
    assert_ok(os_read_file(chart, 1 << 20, &svg, &error), error);
    assert_contains((char *)svg.data, ON_WINDOWS ? "a&#38;b.glb" : "&#60;a&#38;b&#62;.glb");
    free(svg.data);
}

TEST(every_row_times_the_same_frames_when_they_differ)
{
    gpu_programs();
    const char *const motions[] = {"--turn=7", "--time=1"};
    for (size_t i = 0; i < LENGTH(motions); i++) {
        const json_t *points = json_object_get(
            output_json(onedraw("bench", "--sweep", "objects", "--objects", "3000", "--core",
                                "--show", "ids", "--size", "16x16", "--method",
                                "cpu-cull,multidraw", motions[i], "--json")),
            "points");
        assert_int_equal(json_array_size(points), 2);
        for (size_t point = 0; point < 2; point++) {
            const json_t *rows = json_object_get(json_array_get(points, point), "results");
            const json_t *first = json_array_get(rows, 0), *second = json_array_get(rows, 1);
            assert_int_equal(number_in(first, "frames"), gpu_can()->software ? 10 : 30);
            assert_int_equal(number_in(second, "frames"), number_in(first, "frames"));
            assert_int_equal(number_in(second, "drawn_objects"), number_in(first, "drawn_objects"));
        }
    }
}

static void count_unculled_views(void *context, const View *view, Commands commands)
{
    (void)commands;
    uint32_t *unculled_views = context;
    *unculled_views += view->show == SHOW_DEPTH_ONLY && !(view->cull & CULL_OCCLUSION);
}

TEST(a_method_without_occlusion_culling_still_gets_the_same_shadow_maps)
{
    LoadedScene *loaded = gpu_load_builtin("grid", 50);
    BenchRequest request = {
        .scene = "grid",
        .methods = (const Method *[]){&CPU_CULL, NULL},
        .settings = settings_default(),
        .plan = {.sequence = {{loaded->scene.cameras[0], 16, .height = 16}, .rate = 60},
                 .frames = 1},
        .frame_limit = HUGE_VAL,
        .machine = &(Machine){0}};
    Progress progress = progress_start("timing");
    request.plan.meter.bar = &progress;
    request.settings.aa = request.settings.ao = false;
    uint32_t unculled_views = 0;
    loaded->renderer->observer = (Observer){count_unculled_views, &unculled_views};
    Bench bench;
    Error error;
    assert_ok(bench_run(&bench, loaded, &request, &error), error);
    assert_non_null(bench_method_row(&bench, &CPU_CULL));
    assert_int_equal(unculled_views, 0);
    bench_free(&bench);
    loaded->renderer->observer = (Observer){0};
}

TEST(options_that_do_not_go_together_are_refused)
{
    assert_refused(onedraw("bench", "--svg", "a.svg"), 2, "--sweep");
    assert_refused(onedraw("bench", "city", "--sweep", "batches"), 2, "`grid`");
    assert_refused(onedraw("bench", "--csv", "--json"), 2, "--csv");
    assert_refused(onedraw("bench", "--frame-limit", "0"), 2, "--frame-limit");
}

TEST(compute_raster_gets_its_clusters_beside_a_method_that_needs_none)
{
    skip_unless(gpu_can()->atomics_64, "compute-raster");
    const json_t *json =
        output_json(onedraw("bench", "--objects", "300", "--core", "--size", "48x32", "--frames",
                            "1", "--method", "multidraw,compute-raster", "--json"));
    const json_t *row = json_array_get(json_object_get(json, "results"), 1);
    assert_true(number_in(json_object_get(row, "clusters"), "tested") > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_median_and_the_95th_percentile),
        cmocka_unit_test(the_verdict_follows_the_measurements),
        cmocka_unit_test(lod_is_judged_even_if_only_full_detail_goes_through_the_cluster_stage),
        cmocka_unit_test(the_verdict_finds_where_the_methods_cross),
        cmocka_unit_test(a_name_stays_text_in_csv_and_svg),
        cmocka_unit_test(sweeps_end_at_the_size_asked_for_and_within_the_drivers_limit),
        cmocka_unit_test(the_estimate_is_close_to_what_is_then_drawn),
        cmocka_unit_test(the_json_has_a_result_for_each_method_and_the_variants_apart),
        cmocka_unit_test(a_method_past_the_limit_is_skipped_with_its_estimate),
        cmocka_unit_test(a_file_is_swept_by_scattering_it),
        cmocka_unit_test(every_row_times_the_same_frames_when_they_differ),
        cmocka_unit_test(a_method_without_occlusion_culling_still_gets_the_same_shadow_maps),
        cmocka_unit_test(options_that_do_not_go_together_are_refused),
        cmocka_unit_test(compute_raster_gets_its_clusters_beside_a_method_that_needs_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
