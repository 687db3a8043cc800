#include "support/gpu.h"

static const ProgramName PROBE = {{"probe.comp"}, {0}};

static Programs programs_in_scratch(void)
{
    scratch_text("probe.comp",
                 "// two lines\n// of comment\n#include \"part.glsl\"\nvoid main() { part(); }\n");
    return (Programs){.gl = gpu_programs()->gl, .places.folder = scratch_path("")};
}

TEST(an_error_names_the_included_file_and_its_own_line)
{
    Programs programs = programs_in_scratch();
    scratch_text("part.glsl",
                 "\xef\xbb\xbf#include \"core/dispatch.glsl\"\r\n\r\nvoid part() { oops; }\r\n");
    assert_null(programs_get(&programs, &PROBE));
    Error error;
    assert_false(gl_check(programs.gl, &error));
    assert_contains(error.text, "part.glsl:3: ");
    assert_contains(error.text, "oops");
    programs_free(&programs);
}

TEST(a_file_counts_once_whether_or_not_an_earlier_copy_was_skipped)
{
    Programs programs = programs_in_scratch();
    scratch_text("skipped.glsl", "void skipped() {}\n");
    scratch_text("taken.glsl", "void taken() {}\n");
    scratch_text(
        "part.glsl",
        "#if 0\n#include \"skipped.glsl\"\n#else\n#include \"taken.glsl\"\n#endif\n"
        "#include \"skipped.glsl\"\n#include \"taken.glsl\"\n#include \"core/dispatch.glsl\"\n"
        "void part() { skipped(); taken(); }\n");
    assert_non_null(programs_get(&programs, &PROBE));
    programs_free(&programs);
}

TEST(a_missing_include_is_named)
{
    Programs programs = programs_in_scratch();
    scratch_text("part.glsl", "#include \"nowhere.glsl\"\n");
    assert_null(programs_get(&programs, &PROBE));
    Error error;
    assert_false(gl_check(programs.gl, &error));
    assert_contains(error.text, "part.glsl:1: there is no shader file \"nowhere.glsl\"");
    programs_free(&programs);
}

TEST(a_reload_that_fails_keeps_the_last_good_program)
{
    Programs programs = programs_in_scratch();
    scratch_text("part.glsl", "layout(local_size_x = 1) in;\nvoid part() {}\n");
    const GLuint good = programs_get(&programs, &PROBE)->name;
    uint32_t changed;
    Error error;
    assert_true(good && programs_reload(&programs, &changed, &error) && changed == 0);

    scratch_text("part.glsl", "broken\n");
    assert_false(programs_reload(&programs, &changed, &error));
    assert_int_equal(programs_get(&programs, &PROBE)->name, good);

    scratch_text("part.glsl", "layout(local_size_x = 32) in;\nvoid part() {}\n");
    assert_ok(programs_reload(&programs, &changed, &error), error);
    GLint size[3];
    glGetProgramiv(programs_get(&programs, &PROBE)->name, GL_COMPUTE_WORK_GROUP_SIZE, size);
    assert_int_equal(size[0], 32);
    programs_free(&programs);
}

TEST(the_logs_of_other_vendors_are_understood_too)
{
    Source source;
    Error error;
    assert_ok(
        source_expand(&source, &(ShaderPlaces){0}, 46, "core/frustum.glsl", (Variant){0}, &error),
        error);
    const SourceLine last = arrlast(source.lines);
    char *expected = format_text("glsl/core/frustum.glsl:%u: error X", last.line);
    char *logs[] = {
        format_text("0(3) : warning C1: no matter\n0(%u) : error X\n", count_of(source.lines)),
        format_text("ERROR: 0:%u: error X\n", count_of(source.lines))};
    for (size_t i = 0; i < LENGTH(logs); i++) {
        source_explain(&source, logs[i], &error);
        assert_string_equal(error.text, expected);
        free(logs[i]);
    }
    free(expected);
    source_free(&source);
}

TEST(a_gl_error_is_not_missed)
{
    Gl *gl = gpu_programs()->gl;
    glEnable(GL_TEXTURE_2D); // not in the core profile
    Error error;
    assert_false(gl_check(gl, &error));
    assert_contains(error.text, "GL error");
    assert_ok(gl_check(gl, &error), error);
}

TEST(a_block_that_its_pass_does_not_list_is_named)
{
    Programs programs = programs_in_scratch();
    scratch_text("part.glsl",
                 "#include \"core/counters.glsl\"\nvoid part() { counters.draw_count++; }\n");
    Gpu gpu = {programs.gl, .programs = &programs};
    run_pass(&gpu, &(Pass){.shaders = {"probe.comp"}, .groups = per_item(1)});
    Error error;
    assert_false(gl_check(gpu.gl, &error));
    assert_contains(error.text, "probe.comp declares the block Counters");
    gpu_destroy(&gpu);
    programs_free(&programs);
}

TEST(a_buffer_past_the_drivers_limit_is_named)
{
    Gpu gpu = {.gl = gpu_programs()->gl};
    buffer_reserve(&gpu, buffer_create(&gpu, "Things", "things", 0),
                   gpu_can()->storage_block_bytes + 4);
    Error error;
    assert_false(gl_check(gpu.gl, &error));
    assert_contains(error.text, "the things need");
    gpu_destroy(&gpu);
}

static GLenum GLAD_API_PTR say_out_of_memory(void)
{
    return GL_OUT_OF_MEMORY;
}

static GLenum GLAD_API_PTR say_reset(void)
{
    return GL_UNKNOWN_CONTEXT_RESET;
}

// No driver here can be made to fail so, so its answers are stood in for.
TEST(running_out_of_memory_and_a_lost_context_stop_the_upload)
{
    const Layout *layout = &gpu_load(scene_empty())->layout;
    PFNGLGETERRORPROC *const questions[] = {&glGetError, &glGetGraphicsResetStatus};
    const PFNGLGETERRORPROC answers[] = {say_out_of_memory, say_reset};
    const char *const messages[] = {"out of GPU memory", "context was lost"};
    for (size_t i = 0; i < LENGTH(questions); i++) {
        const PFNGLGETERRORPROC real = *questions[i];
        *questions[i] = answers[i];
        Error error;
        const Renderer *r = renderer_create(gpu_programs(), layout, &error);
        *questions[i] = real;
        assert_null(r);
        assert_contains(error.text, messages[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_names_the_included_file_and_its_own_line),
        cmocka_unit_test(a_file_counts_once_whether_or_not_an_earlier_copy_was_skipped),
        cmocka_unit_test(a_missing_include_is_named),
        cmocka_unit_test(a_reload_that_fails_keeps_the_last_good_program),
        cmocka_unit_test(the_logs_of_other_vendors_are_understood_too),
        cmocka_unit_test(a_gl_error_is_not_missed),
        cmocka_unit_test(a_block_that_its_pass_does_not_list_is_named),
        cmocka_unit_test(a_buffer_past_the_drivers_limit_is_named),
        cmocka_unit_test(running_out_of_memory_and_a_lost_context_stop_the_upload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
