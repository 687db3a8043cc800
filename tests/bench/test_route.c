// The bench along a path.
#include "support/cli.h"

#include <string.h>

#include "app/bench/chart.h"
#include "app/bench/csv.h"
#include "app/bench/route.h"
#include "app/bench/verdict.h"
#include "app/methods/methods.h"
#include "support/gltf_samples.h"
#include "support/gpu.h"

// 240 frames at 60 a second. A frame costs `early` ms before the second second and `late` after it.
static Row made_up_row(const Method *method, double early, double late)
{
    Row row = {.settings.method = method};
    for (int frame = 0; frame < 240; frame++)
        arrput(row.times, ((FrameTimes){.cpu_ms = 0.1, .gpu_ms = frame < 60 ? early : late}));
    row_summarise(&row);
    return row;
}

static Bench made_up_bench(void)
{
    Bench bench = {
        .scene = "level", .renderer = "GPU", .route = {.frames = 240, .file = "it's <a>.glb"}};
    arrput(bench.rows, made_up_row(&INSTANCED, 9, 9));
    arrput(bench.rows, made_up_row(&CPU_CULL, 1, 4));
    arrput(bench.rows, made_up_row(&MULTIDRAW, 3, 2));
    arrput(bench.rows, made_up_row(&COMPUTE_RASTER, 5, 2.01));
    arrput(bench.rows, ((Row){.settings.method = &MESH_SHADER, .skipped = {"lacking"}}));
    for (int frame = 200; frame < 240; frame++) // within the noise
        bench.rows[3].times[frame].gpu_ms = 1.95;
    bench.rows[2].times[150].cpu_ms = 30;
    row_summarise(&bench.rows[2]);
    return bench;
}

TEST(the_verdict_says_where_each_method_wins_and_the_worst_frame_is_found)
{
    Bench bench = made_up_bench();
    char **verdict = verdict_of_bench(&bench, &(Machine){0});
    assert_contains(verdict[1], "cpu-cull wins from 0 to 1 s (1.00 ms; multidraw takes 3.00)");
    assert_contains(verdict[2], "multidraw wins from 1 to 4 s (2.00 ms; compute-raster is as good");
    assert_string_equal(verdict[3], "Nowhere the fastest: instanced, compute-raster.");
    verdict_free(verdict);

    const Row *row = &bench.rows[2];
    assert_true(row->cost.median == 2 && row->cost.p99 == 3 && row->cost.worst == 30);
    char *options = route_options(&bench, route_worst_frame(row));
    assert_string_equal(options, "--path \"it's <a>.glb\" --time 2.5");
    free(options);
    bench.route.file = "$(it's).glb";
    options = route_options(&bench, 0);
    assert_string_equal(options, ON_WINDOWS ? "--path \"$(it's).glb\" --time 0"
                                            : "--path '$(it'\\''s).glb' --time 0");
    free(options);
    bench_free(&bench);
}

static char *printed(void (*print)(const Bench *, FILE *), const Bench *bench)
{
    char *text;
    size_t size;
    FILE *stream = memory_stream_open(&text, &size);
    print(bench, stream);
    memory_stream_close(stream);
    return text;
}

TEST(the_csv_has_a_line_for_each_frame_and_names_stay_text_in_the_chart)
{
    Bench bench = made_up_bench();
    char *csv = printed(print_route_csv, &bench);
    uint32_t lines = 0, commas = 0, columns = 0;
    for (const char *c = csv; *c; c++) {
        commas += *c == ',';
        columns = lines == 0 ? commas : columns;
        lines += *c == '\n';
        if (*c == '\n')
            assert_int_equal(commas, lines * columns);
    }
    assert_int_equal(lines, 1 + 4 * 240 + 1);
    assert_contains(csv, ",150,2.5,,30.000000,2.000000,");
    free(csv);

    char *long_name = format_text("%034d木木木%9000d", 0, 0);
    arrput(bench.route.meshes,
           ((MeshCost){.name = "</text><script>&\x1b\xc2\x9b", .part = 2, .material = "حجر"}));
    arrput(bench.route.meshes, ((MeshCost){.name = long_name, .material = ""}));
    arrput(bench.route.meshes, ((MeshCost){.mesh = 7, .name = "", .material = ""}));
    char *svg = printed(print_route_chart, &bench);
    assert_contains(svg, ">&#60;/text&#62;&#60;script&#62;&#38;?? #2 (حجر)</text>");
    assert_contains(svg, "00木…</text>");
    assert_contains(svg, ">mesh 7</text>");
    assert_contains(svg, "s &#60;a&#62;.glb");
    assert_true(!strstr(svg, "nan") && !strstr(svg, "inf"));
    free(svg);
    free(long_name);
    bench_free(&bench);
}

// Adds a mesh of the triangles between these corners, and a node for it. Frees the corners.
static void add_mesh(Builder *builder, const char *name, vec3s *corners, const char *material)
{
    const uint32_t positions = builder_accessor(builder, 5126, 3, corners, count_of(corners));
    const uint32_t mesh = builder_add(
        builder, "meshes",
        "{'name': '%s', 'primitives': [{'attributes': {'POSITION': %u}, 'material': %u}]}", name,
        positions, builder_add(builder, "materials", "%s", material));
    builder_add(builder, "scenes/0/nodes", "%u",
                builder_add(builder, "nodes", "{'mesh': %u}", mesh));
    arrfree(corners);
}

// Triangles that face the camera, each nearer than the last.
static vec3s *stack(uint32_t count, vec3s corner, float size)
{
    vec3s *corners = NULL;
    for (uint32_t i = 0; i < 3 * count; i++) {
        const uint32_t layer = i / 3;
        arrput(corners, glms_vec3_add(corner, v3(i % 3 == 1 ? size : 0, i % 3 == 2 ? size : 0,
                                                 1e-4f * (float)layer)));
    }
    return corners;
}

static const json_t *mesh_named(const json_t *meshes, const char *name, const char *burdens)
{
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const json_t *mesh = json_array_get(meshes, i);
        if (strcmp(json_string_value(json_object_get(mesh, "name")), name) != 0)
            continue;
        char *found = json_dumps(json_object_get(mesh, "held_back_by"), 0);
        assert_string_equal(found, burdens);
        free(found);
        return mesh;
    }
    stop_test("no mesh is called %s", name);
}

static double number(const json_t *json, const char *key)
{
    return json_number_value(json_object_get(json, key));
}

TEST(the_costliest_meshes_are_named_with_what_holds_them_back)
{
    gpu_programs();
    Builder builder = sample_flight();
    add_mesh(&builder, "紙", stack(5, v3(-1, -2, 0), 1.5f), "{'name': 'paper'}");
    add_mesh(&builder, "=glass", stack(1, v3(1.2f, 0, 0), 1),
             "{'alphaMode': 'BLEND', 'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0.5]}}");
    vec3s *grains = NULL;
    for (int i = 0; i < 400; i++) {
        vec3s *grain =
            stack(1, v3(1 + (float)(i % 20) / 20, -2 + floorf((float)i / 20) / 20, 0), 0.04f);
        memcpy(arraddnptr(grains, 3), grain, bytes_of(grain));
        arrfree(grain);
    }
    add_mesh(&builder, "sand", grains, "{}");
    add_mesh(&builder, "behind", stack(9, v3(0, 0, 50), 1), "{}");
    for (int i = 0; i < 8; i++)
        add_mesh(&builder, "crumb", stack(1, v3(0.3f * (float)i, 1.2f, 0), 0.2f), "{}");
    const char *file = builder_save(&builder, "level.glb");
    const json_t *json = output_json(onedraw("bench", file, "--path", file, "--frames", "4",
                                             "--size", "96x64", "--method", "cpu-cull,multidraw",
                                             "--stills", "1", "--lod-error", "0.01", "--json"));
    const json_t *path = json_object_get(json, "path"), *meshes = json_object_get(path, "meshes");
    assert_int_equal(json_array_size(meshes), 10);
    const json_t *sand = mesh_named(meshes, "sand", "[\"no usable LOD\"]");
    const json_t *paper = mesh_named(meshes, "紙", "[\"overdraw\"]");
    assert_true(number(mesh_named(meshes, "=glass", "[\"blending\"]"), "triangles") == 1);
    assert_true(sand == json_array_get(meshes, 0) && paper == json_array_get(meshes, 1));
    assert_true(number(sand, "triangles") == 400 && number(paper, "triangles") == 5);
    assert_true(fabs(number(paper, "fragments") / number(paper, "pixels") - 5) < 0.1);
    assert_string_equal(json_string_value(json_object_get(paper, "material")), "paper");

    assert_true(number(path, "fps") == 2);
    const json_t *results = json_object_get(json, "results");
    for (size_t i = 0; i < 2; i++) {
        const json_t *row = json_array_get(results, i), *worst = json_object_get(row, "worst");
        assert_true(number(row, "frames") == 4 && number(row, "still_ms") > 0);
        assert_true(number(worst, "ms") == number(row, "p99_ms") && number(worst, "ms") > 0);
        assert_true(number(worst, "time") == number(worst, "frame") / 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_verdict_says_where_each_method_wins_and_the_worst_frame_is_found),
        cmocka_unit_test(the_csv_has_a_line_for_each_frame_and_names_stay_text_in_the_chart),
        cmocka_unit_test(the_costliest_meshes_are_named_with_what_holds_them_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
