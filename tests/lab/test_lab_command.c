// `onedraw lab`, as students and instructors use it.
#include "support/cli.h"
#include "support/gpu.h"
#include "support/process.h"

#include <string.h>

#include <stb/stb_image.h>

#include "app/lab/starter.h"
#include "base/embedded.h"

static const char *text_at(const json_t *json, const char *key)
{
    const char *text = json_string_value(json_object_get(json, key));
    return text ? text : "";
}

static void assert_file(const char *path, const char *text)
{
    Bytes bytes;
    Error error;
    assert_ok(os_read_file(path, 1 << 20, &bytes, &error), error);
    assert_string_equal((char *)bytes.data, text);
    free(bytes.data);
}

static void save_frustum(const char *student, const char *body)
{
    char *name = format_text("%s/03-frustum/core/frustum.glsl", student);
    char *text = solution_with_body(&lab_find("frustum")->files[0], body);
    scratch_text(name, text);
    free(text);
    free(name);
}

static const char *barriers(void)
{
    return solution_text(&lab_find("barriers")->files[0]);
}

// As Notepad saves it.
static void save_for_windows(const char *name, const char *text)
{
    char *converted = allocate(2 * strlen(text) + 4, 1);
    char *end = converted + sprintf(converted, "\xef\xbb\xbf");
    for (; *text; text++)
        end += sprintf(end, "%s%c", *text == '\n' ? "\r" : "", *text);
    scratch_text(name, converted);
    free(converted);
}

TEST(every_lab_has_a_handout_a_figure_and_three_hints)
{
    const json_t *labs = json_object_get(output_json(onedraw("lab", "list", "--json")), "labs");
    assert_int_equal(json_array_size(labs), LAB_COUNT);
    int in_class = 0;
    for (uint32_t i = 0; i < LAB_COUNT; i++) {
        const Lab *lab = lab_find(text_at(json_array_get(labs, i), "name"));
        assert_int_equal(lab_number(lab), i + 1);
        in_class += lab->in_class;
        char *path = format_text("docs/labs/%s.md", lab->folder);
        const EmbeddedFile *handout = embedded_find(path);
        assert_non_null(handout);
        for (const LabFile *file = lab->files; file->path; file++)
            assert_contains(handout->data, file->path);
        free(path);
        path = format_text("docs/labs/%s.svg", lab->folder);
        assert_non_null(embedded_find(path));
        assert_contains(handout->data, strrchr(path, '/') + 1);
        free(path);
        for (uint32_t level = 1; level <= HINT_LEVELS; level++) {
            char *hint = lab_hint(lab, level);
            assert_true(strlen(hint) > 40);
            free(hint);
        }
    }
    assert_int_equal(in_class, 4);
    assert_contains(onedraw("lab", "hint", "3")->output, "onedraw lab hint frustum 2");
    assert_contains(onedraw("lab", "hint", "3", "3")->output, "-radius");
    assert_string_equal(onedraw("lab", "solution", "frustum")->output,
                        embedded_find("glsl/core/frustum.glsl")->data);
}

TEST(a_wrong_command_line_is_explained)
{
    assert_refused(onedraw("lab", "begin", "3"), 2, "unknown action \"begin\"");
    assert_refused(onedraw("lab", "start"), 2, "needs a lab's number or name");
    assert_refused(onedraw("lab", "start", "99"), 2, "there is no lab \"99\"");
    assert_refused(onedraw("lab", "hint", "3", "4"), 2, "level is 1 to 3");
    assert_refused(onedraw("lab", "check", "3", "--dir", scratch_path("it's empty")), 1,
                   ON_WINDOWS ? "it's empty\"" : "it'\\''s empty'");
    assert_refused(onedraw("lab", "grade", scratch_path("nobody")), 1, "no such folder");
}

TEST(work_is_never_lost)
{
    const char *folder = scratch_path("keeper"), *name = "keeper/03-frustum/core/frustum.glsl";
    assert_status(onedraw("lab", "start", "3", "--dir", folder), 0);
    assert_true(os_is_file(scratch_path("keeper/03-frustum/03-frustum.svg")));
    const char *path = scratch_text(name, "first try");
    assert_status(onedraw("lab", "start", "frustum", "--dir", folder), 0);
    assert_file(path, "first try");

    assert_status(onedraw("lab", "reset", "3", "--dir", folder), 0);
    scratch_text(name, "second try");
    assert_status(onedraw("lab", "reset", "3", "--dir", folder), 0);
    assert_status(onedraw("lab", "reset", "3", "--dir", folder), 0);
    assert_file(scratch_path("keeper/03-frustum/core/frustum.glsl.backup-1"), "first try");
    assert_file(scratch_path("keeper/03-frustum/core/frustum.glsl.backup-2"), "second try");
    assert_false(os_is_file(scratch_path("keeper/03-frustum/core/frustum.glsl.backup-3")));
    char *starter = starter_text(&lab_find("3")->files[0]);
    assert_file(path, starter);
    free(starter);
}

// Never edit that folder to make this pass: students have folders like it.
TEST(a_folder_of_format_1_with_other_right_answers_passes)
{
    const bool bindless = gpu_can()->bindless;
    const json_t *grades = output_json(onedraw("lab", "grade", "tests/lab/format-1", "--json"));
    const json_t *student = json_array_get(json_object_get(grades, "students"), 0);
    for (size_t i = 0; i < LAB_COUNT; i++) {
        const json_t *lab = json_array_get(json_object_get(student, "labs"), i);
        const bool can_run = bindless || LABS[i] != lab_find("materials");
        if (strcmp(text_at(lab, "status"), can_run ? "passed" : "skipped") != 0)
            stop_test("%s: %s: %s", LABS[i]->folder, text_at(lab, "status"),
                      text_at(lab, "message"));
    }
    assert_int_equal(json_integer_value(json_object_get(student, "passed")), LAB_COUNT - !bindless);
    assert_status(onedraw("lab", "check", "8", "--dir", "tests/lab/format-1"), bindless ? 0 : 77);
}

TEST(a_later_format_is_refused)
{
    scratch_text("future/onedraw-labs.txt", "format = 2\n");
    assert_refused(onedraw("lab", "start", "3", "--dir", scratch_path("future")), 1,
                   "reads format 1, not 2");
    assert_false(os_is_folder(scratch_path("future/03-frustum")));
}

TEST(a_failure_is_named_pictured_and_can_be_opened)
{
    gpu_programs();
    const char *folder = scratch_path("centre");
    save_frustum("centre", "for (int i = 0; i < 5; i++)\n"
                           "    if (dot(view.planes[i], vec4(center, 1)) < -radius) return false;\n"
                           "return true;\n");
    const Finished *run = onedraw("lab", "check", "--dir", folder);
    assert_status(run, 1);
    assert_contains(run->output, "camera 3: object ");
    assert_contains(run->output, "(margin -");
    assert_contains(run->output, "leaving out the last plane");
    char *command = format_text(ON_WINDOWS ? "onedraw lab view frustum --dir \"%s\" --camera 3\n"
                                           : "onedraw lab view frustum --dir %s --camera 3\n",
                                folder);
    assert_contains(run->output, command);
    free(command);

    int width, height, extra = 0;
    uint8_t *pixels =
        stbi_load(scratch_path("centre/03-frustum/difference.png"), &width, &height, NULL, 3);
    assert_non_null(pixels);
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++)
        extra += memcmp(&pixels[3 * i], (uint8_t[]){60, 150, 255}, 3) == 0;
    stbi_image_free(pixels);
    assert_true(extra > 100);

    // The view draws with the student's shader.
    save_frustum("centre", "return false;\n");
    const json_t *frame = output_json(onedraw("lab", "view", "frustum", "--dir", folder, "--camera",
                                              "3", "--show", "ids", "--json", "-o", NULL_DEVICE));
    assert_true(json_is_integer(json_object_get(frame, "drawn_objects")));
    assert_int_equal(json_integer_value(json_object_get(frame, "drawn_objects")), 0);
}

static json_int_t hidden_in_picture_with_reduce(const char *body)
{
    char *text = solution_with_body(&lab_find("pyramid")->files[0], body);
    scratch_text("picture/10-pyramid/occlusion/reduce.glsl", text);
    free(text);
    const json_t *frame =
        output_json(onedraw("lab", "view", "pyramid", "--dir", scratch_path("picture"), "--show",
                            "ids", "--json", "-o", scratch_path("pyramid.png")));
    return number_in(json_object_get(frame, "rejected"), "occlusion");
}

TEST(a_saved_picture_is_culled_with_the_students_pyramid)
{
    gpu_programs();
    assert_true(hidden_in_picture_with_reduce("return 1.0;\n") >
                hidden_in_picture_with_reduce("return 0.0;\n") + 200);
}

TEST(broken_files_fail_with_their_cause)
{
    gpu_programs();
    const char *folder = scratch_path("broken");
    save_frustum("broken", "return radios > 0;\n");
    const Finished *run = onedraw("lab", "check", "--dir", folder);
    assert_status(run, 1);
    assert_contains(run->output, "frustum.glsl:7: ");
    assert_contains(run->output, "radios");

    scratch_file("broken/03-frustum/core/frustum.glsl", "\xff\xfe#\0i\0", 6);
    assert_contains(onedraw("lab", "check", "--dir", folder)->output, "save it as UTF-8");

    // The binary's own shader must not stand in for a missing one.
    scratch_text("missing/03-frustum/core/frustum.glsl.txt",
                 solution_text(&lab_find("3")->files[0]));
    run = onedraw("lab", "check", "--dir", scratch_path("missing"));
    assert_status(run, 1);
    assert_contains(run->output, "frustum.glsl: No such file");
}

TEST(files_saved_on_windows_work)
{
    gpu_programs();
    save_for_windows("windows/onedraw-labs.txt", "format = 1\n");
    save_for_windows("windows/01-draw-calls/answers.txt", solution_text(&lab_find("1")->files[0]));
    save_for_windows("windows/03-frustum/core/frustum.glsl",
                     solution_text(&lab_find("3")->files[0]));
    save_for_windows("windows/09-barriers/barriers.h", barriers());
    scratch_text("windows/03-frustum/core/lists.glsl", "only the lab's own files count");
    assert_status(onedraw("lab", "check", "--dir", scratch_path("windows")), 0);
}

TEST(grading_goes_on_after_a_shader_that_never_ends)
{
    skip_unless(gpu_can()->software, "software"); // it would freeze the desktop
    char *endless = solution_with_body(
        &lab_find("atomics")->files[0],
        "uint slot = atomicAdd(counters.survivors.count, 1);\n"
        "survivors[slot] = GpuSurvivor(object, batch);\n"
        "atomicAdd(ranges[batch].count, 1);\n"
        "DISPATCH_INCLUDE(counters.survivors.dispatch, slot / 64);\n"
        "while (gl_NumWorkGroups.y > 1 && atomicAdd(ranges[0].first, 2) != 1) {}\n");
    scratch_text("class/a/05-atomics/core/keep.glsl", endless);
    free(endless);
    scratch_text("class/b/labs/09-barriers/barriers.h", barriers());
    const char *class = scratch_path("class");
    assert_contains(onedraw("lab", "grade", class, "--json", "--time-limit", "0.001")->output,
                    "stopped after 0.001 s");
    const json_t *students =
        json_object_get(output_json(onedraw("lab", "grade", class, "--json")), "students");
    const json_t *lab = json_array_get(json_object_get(json_array_get(students, 0), "labs"), 4);
    assert_string_equal(text_at(lab, "status"), "failed");
    assert_contains(text_at(lab, "message"), "a loop never ends");
    assert_int_equal(json_integer_value(json_object_get(json_array_get(students, 1), "passed")), 1);
    assert_false(os_is_file(scratch_path("class/a/05-atomics/difference.png")));
}

TEST(right_answers_after_an_endless_loop_do_not_pass)
{
    skip_unless(gpu_can()->software, "software");
    const struct {
        const char *loop;
        bool ends;
    } cases[] = {{"for (uint i = 5u; i >= 0u; i--) TEST(i % 6u);", false},
                 {"for (int i = 0; /* ; */ ; i++) TEST(i % 6);", false},
                 {"int i = 0; do { TEST(i); i = min(i + 1, 5); } while (i < 6 || true);", false},
                 {"for (int i = 0; i < 6; i++) TEST(i); while (true) {}", false},
                 {"// for a while (\nfor (int i = 0, forth = 6; (i < forth); i++) TEST(i);", true},
                 {"int i = 0; for (;;) { TEST(i); if (++i == 6) break; }", true},
                 {"int i = 0; while (bool more = i < 6) TEST(i++);", true}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char *body = format_text("#define TEST(i) ok = dot(view.planes[i], vec4(center, 1)) >= "
                                 "-radius && ok\nbool ok = true;\n%s\nreturn ok;\n",
                                 cases[i].loop);
        save_frustum("loops", body);
        free(body);
        const Finished *run = onedraw("lab", "check", "--dir", scratch_path("loops"));
        assert_contains(run->output, cases[i].ends ? "passed" : "a loop never ends");
        assert_status(run, !cases[i].ends);
    }
}

TEST(names_stay_text_in_the_table)
{
    scratch_text("table/=1+1/09-barriers/barriers.h", barriers());
    scratch_text(
        ON_WINDOWS
            ? "table/O'Neil, Zo\xc3\xab/09-barriers/barriers.h" // no name there has a " in it
            : "table/O\"Neil, Zo\xc3\xab/09-barriers/barriers.h",
        "");
    scratch_text("table/nothing handed in/notes.txt", "");
    const char *table = scratch_path("grades.csv");
    assert_status(onedraw("lab", "grade", "--dir", scratch_path("table"), "-o", table), 0);
    const Finished *run = onedraw("lab", "grade", scratch_path("table"));
    assert_file(table, run->output);
    assert_contains(run->output, "student,passed,01-draw-calls,02-");
    assert_contains(run->output, "\n\"'=1+1\",1,not started,");
    assert_contains(run->output, ON_WINDOWS ? "\n\"O'Neil, Zo\xc3\xab\",0,not started,"
                                            : "\n\"O\"\"Neil, Zo\xc3\xab\",0,not started,");
    assert_contains(run->output, ",failed,");
    assert_contains(run->output, "\n\"nothing handed in\",0,");
}

TEST(watching_checks_each_save)
{
    scratch_text("watched/09-barriers/barriers.h", "");
    Process watch =
        process_start((const char *[]){onedraw_path(), "lab", "watch", "--dir", "watched", NULL});
    wait_until(strstr(process_output(&watch), "barriers: failed"));
    scratch_text("watched/09-barriers/barriers.h", barriers());
    wait_until(strstr(process_output(&watch), "barriers: passed"));
    process_stop(&watch);
}

static json_int_t calls_of(const char *method, const char *objects)
{
    const json_t *frame =
        output_json(onedraw("render", "grid", "--objects", objects, "--method", method, "--core",
                            "--show", "ids", "--size", "16x16", "--json", "-o", NULL_DEVICE));
    return json_integer_value(json_object_get(frame, "draw_calls"));
}

TEST(the_sheets_counts_are_the_renderers)
{
    gpu_programs();
    assert_int_equal(calls_of("per-object", "20000"), 20000);
    assert_int_equal(calls_of("instanced", "20000"), 400);
    assert_int_equal(calls_of("per-batch", "100000"), 400);
    assert_int_equal(calls_of("multidraw", "100000"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lab_has_a_handout_a_figure_and_three_hints),
        cmocka_unit_test(a_wrong_command_line_is_explained),
        cmocka_unit_test(work_is_never_lost),
        cmocka_unit_test(a_folder_of_format_1_with_other_right_answers_passes),
        cmocka_unit_test(a_later_format_is_refused),
        cmocka_unit_test(a_failure_is_named_pictured_and_can_be_opened),
        cmocka_unit_test(a_saved_picture_is_culled_with_the_students_pyramid),
        cmocka_unit_test(broken_files_fail_with_their_cause),
        cmocka_unit_test(files_saved_on_windows_work),
        cmocka_unit_test(grading_goes_on_after_a_shader_that_never_ends),
        cmocka_unit_test(right_answers_after_an_endless_loop_do_not_pass),
        cmocka_unit_test(names_stay_text_in_the_table),
        cmocka_unit_test(watching_checks_each_save),
        cmocka_unit_test(the_sheets_counts_are_the_renderers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
