#include "support/cli.h"

#include <stb/stb_image.h>

#include "support/gltf_samples.h"

TEST(a_senseless_value_is_a_wrong_command_line)
{
    const char *const cases[][2] = {{"--size", "0x0"},       {"--size", "640"},
                                    {"--size", "99999x1"},   {"--fov", "180"},
                                    {"--fov", "nan"},        {"--objects", "-1"},
                                    {"--objects", "1e3"},    {"--objects", "99999999999999999999"},
                                    {"--eye", "1,2"},        {"--eye", "1,2,inf"},
                                    {"--distance", "0"},     {"--lod-error", "-1"},
                                    {"--method", "fastest"}, {"--cull", "frustum,"},
                                    {"--frames", "0"},       {"--shadows", "yes"},
                                    {"--show", ""},          {"--shader-dir", "/none"}};
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_refused(onedraw("render", "grid", "-o", "x.png", cases[i][0], cases[i][1]), 2,
                       cases[i][0]);
}

TEST(options_that_make_no_sense_together_are_named)
{
    assert_refused(onedraw("render", "grid", "--colour"), 2, "unknown option --colour");
    assert_refused(onedraw("render", "grid", "--size"), 2, "--size needs a value");
    assert_refused(onedraw("rendr", "grid"), 2, "\"rendr\" is no command");
    assert_refused(onedraw("render", "grid"), 2, "-o FILE.png");
    assert_refused(onedraw("info", "grid", "city"), 2, "unexpected argument");
    assert_refused(onedraw("info", "grid", "--fov", "50"), 2, "not an option of this command");
    assert_refused(onedraw("info", "a.glb", "--objects", "5"), 2, "--scatter");
    assert_refused(onedraw("verify", "--eye", "1,1,1", "--target", "1,1,1"), 2, "the same point");
    assert_refused(onedraw("verify", "--method", "multidraw,instanced"), 2, "only `bench`");
}

TEST(every_command_has_help_and_there_is_a_version)
{
    const char *const commands[] = {"view", "render", "bench", "verify", "info", "doctor", "lab"};
    for (size_t i = 0; i < LENGTH(commands); i++) {
        const Finished *run = onedraw(commands[i], "--help");
        assert_status(run, 0);
        assert_contains(run->output, "--json");
        assert_contains(onedraw("--help")->output, commands[i]);
    }
    assert_string_equal(onedraw("--version")->output, "onedraw " ONEDRAW_VERSION "\n");
}

TEST(info_gives_counts_and_bounds)
{
    Builder builder = sample_instanced();
    const json_t *info =
        output_json(onedraw("info", builder_save(&builder, "three.glb"), "--json"));
    assert_int_equal(number_in(info, "objects"), 3);
    assert_int_equal(number_in(info, "triangles"), 3);
    assert_true(json_number_value(json_array_get(json_object_get(info, "bounds_max"), 0)) == 12);
    assert_int_equal(
        number_in(output_json(onedraw("info", "--objects", "777", "city", "--json")), "objects"),
        777);
}

TEST(render_writes_a_picture_and_accounts_for_every_object)
{
    const char *path = scratch_path("grid.png");
    const json_t *frame = output_json(onedraw("render", "grid", "--objects", "5000", "--core",
                                              "--show", "ids", "--size", "101x57", "--frames", "2",
                                              "--turn", "5", "--json", "-o", path));
    const json_t *rejected = json_object_get(frame, "rejected");
    assert_int_equal(number_in(frame, "draw_calls"), 1);
    assert_true(number_in(frame, "drawn_objects") > 100 && number_in(rejected, "distance") > 0);
    assert_int_equal(number_in(frame, "drawn_objects") + number_in(rejected, "frustum") +
                         number_in(rejected, "distance"),
                     5000);
    int width = 0, height = 0;
    assert_true(stbi_info(path, &width, &height, &(int){0}) && width == 101 && height == 57);
}

TEST(bad_input_gets_one_line_and_leaves_the_old_picture)
{
    const char *old = "\x89PNG\r\n\x1a\nold";
    const char *picture = scratch_text("old.png", old);
    assert_refused(onedraw("render", "missing.glb", "-o", picture), 1, "missing.glb");
    assert_refused(onedraw("render", scratch_file("cut.glb", "glTF\2\0\0", 7), "-o", picture), 1,
                   "cut.glb");
    assert_refused(onedraw("render", "city", "--objects", "2000000000", "-o", picture), 1,
                   "would fit");
    assert_refused(onedraw("render", "grid", "--device", "99", "-o", picture), 1, "no device 99");
    Bytes bytes;
    Error error;
    assert_ok(os_read_file(picture, 100, &bytes, &error), error);
    assert_string_equal((char *)bytes.data, old);
    free(bytes.data);
}

TEST(an_output_that_cannot_be_written_is_named)
{
    const char *const outputs[][2] = {{scratch_path("no/such.png"), "No such file"},
                                      {"/dev/full", "No space left"}};
    for (size_t i = 0; i < (ON_WINDOWS ? 1 : LENGTH(outputs)); i++)
        assert_refused(onedraw("render", "grid", "--objects", "0", "--core", "--show", "ids",
                               "--size", "8x8", "-o", outputs[i][0]),
                       1, outputs[i][1]);
}

static const Finished *render_with(const char *variable, const char *value, const char *textures)
{
    set_variable(variable, value);
    const Finished *run = onedraw("render", "grid", "--objects", "0", "--textures", textures, "-o",
                                  scratch_path("x.png"));
    set_variable(variable, NULL);
    return run;
}

// Mesa can be told to pretend.
TEST(a_driver_that_lacks_something_is_named)
{
    const Finished *run = render_with("MESA_GL_VERSION_OVERRIDE", "4.1", "best");
    skip_unless(run->status != 0, "mesa");
    assert_refused(run, 1, "too old");
    assert_refused(render_with("MESA_EXTENSION_OVERRIDE", "-GL_ARB_bindless_texture", "bindless"),
                   1, "GL_ARB_bindless_texture");
}

TEST(verify_fails_with_a_broken_shader)
{
    static const char NOTHING[] =
        "#include \"core/scene.glsl\"\nbool in_frustum(vec3 c, float r) { return false; }\n";
    const char *const arguments[] = {"verify", "grid",         "--objects",      "65",
                                     "--size", "64x36",        "--cameras",      "6",
                                     "--json", "--shader-dir", scratch_path(""), NULL};
    assert_true(json_is_true(json_object_get(output_json(run_onedraw(arguments)), "passed")));
    scratch_text("core/frustum.glsl", NOTHING);
    assert_refused(run_onedraw(arguments), 1, "the GPU does not draw it");
}

TEST(doctor_names_the_driver_and_passes_its_self_test)
{
    const json_t *findings = output_json(onedraw("doctor", "--json"));
    assert_true(json_string_length(json_object_get(findings, "renderer")) > 0);
    assert_string_equal(
        json_string_value(json_object_get(json_object_get(findings, "self_test"), "multidraw")),
        "passed");
}

TEST(an_option_that_another_undoes_gets_a_warning)
{
    const Finished *run = onedraw("render", "--help", "--core", "--shadows", "on", "--cull",
                                  "occlusion", "--distance", "5");
    assert_contains(run->errors, "--shadows");
    assert_contains(run->errors, "whatever --cull says");
    assert_contains(run->errors, "--distance removes nothing");
    run = onedraw("render", "--help", "--method", "cpu-cull", "--compaction", "scan");
    assert_contains(run->errors, "cpu-cull does not compact by scan");
    assert_string_equal(onedraw("render", "--help", "--core", "--distance", "5")->errors, "");
}

// A mesh per material, and the nodes in rows of 500 that all face the camera.
static json_t *render_many(uint32_t nodes, uint32_t materials)
{
    Builder builder = sample_triangle();
    for (uint32_t i = 0; i < materials; i++) {
        builder_add(&builder, "materials", "{'emissiveFactor': [%f, 0, 0]}", (double)i / materials);
        builder_add(&builder, "meshes",
                    "{'primitives': [{'attributes': {'POSITION': 0}, 'material': %u}]}", i);
    }
    for (uint32_t i = 1; i < nodes; i++) {
        builder_add(&builder, "nodes", "{'mesh': %u, 'translation': [%u, %u, 0]}",
                    1 + i % materials, i % 500, i / 500);
        builder_add(&builder, "scenes/0/nodes", "%u", i);
    }
    return output_json(onedraw("render", builder_save(&builder, "many.glb"), "--size", "32x32",
                               "--shadows", "off", "--eye", "250,200,700", "--target", "250,200,0",
                               "-o", scratch_path("many.png"), "--json"));
}

TEST(many_nodes_and_materials_take_no_more_calls_than_a_few)
{
    const json_int_t calls = number_in(render_many(10, 2), "draw_calls");
    const json_t *json = render_many(200000, 10000);
    const json_int_t drawn = number_in(json, "drawn_objects"); // the rest cover no pixel
    assert_true(drawn > 0);
    assert_int_equal(drawn + number_in(json_object_get(json, "rejected"), "occlusion"), 200000);
    assert_int_equal(number_in(json, "draw_calls"), calls);
}

TEST(a_refusal_is_json_too)
{
    const Finished *run = onedraw("info", "missing.glb", "--json");
    assert_refused(run, 1, "missing.glb");
    json_t *json = json_loads(run->output, 0, NULL);
    assert_contains(json_string_value(json_object_get(json, "error")), "missing.glb");
    json_decref(json);
}

TEST(the_name_of_a_picture_chooses_its_format)
{
    const char *path = scratch_path("photo.JPG");
    assert_status(onedraw("render", "grid", "--objects", "0", "--core", "--show", "ids", "--size",
                          "8x8", "-o", path),
                  0);
    Bytes bytes;
    Error error;
    assert_ok(os_read_file(path, 9999, &bytes, &error), error);
    assert_memory_equal(bytes.data, "\xff\xd8", 2);
    free(bytes.data);
}

TEST(a_picture_may_be_as_wide_as_the_limit)
{
    assert_status(
        onedraw("verify", "grid", "--objects", "65", "--size", "16384x2", "--cameras", "2"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_senseless_value_is_a_wrong_command_line),
        cmocka_unit_test(options_that_make_no_sense_together_are_named),
        cmocka_unit_test(every_command_has_help_and_there_is_a_version),
        cmocka_unit_test(info_gives_counts_and_bounds),
        cmocka_unit_test(render_writes_a_picture_and_accounts_for_every_object),
        cmocka_unit_test(bad_input_gets_one_line_and_leaves_the_old_picture),
        cmocka_unit_test(an_output_that_cannot_be_written_is_named),
        cmocka_unit_test(a_driver_that_lacks_something_is_named),
        cmocka_unit_test(verify_fails_with_a_broken_shader),
        cmocka_unit_test(doctor_names_the_driver_and_passes_its_self_test),
        cmocka_unit_test(an_option_that_another_undoes_gets_a_warning),
        cmocka_unit_test(many_nodes_and_materials_take_no_more_calls_than_a_few),
        cmocka_unit_test(a_refusal_is_json_too),
        cmocka_unit_test(the_name_of_a_picture_chooses_its_format),
        cmocka_unit_test(a_picture_may_be_as_wide_as_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
