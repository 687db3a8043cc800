// `render --pick` and `--explain`, on a level whose answers follow from its measurements.
#include "support/cli.h"
#include "support/level.h"

#include <math.h>
#include <string.h>

#define PLAIN "--size", "160x120", "--shadows", "off", "--aa", "off", "--ao", "off", "--json"
#define render(...) output_json(onedraw("render", level_file(), LEVEL_CAMERA, PLAIN, __VA_ARGS__))

static void assert_text(const json_t *json, const char *key, const char *expected)
{
    const char *found = json_string_value(json_object_get(json, key));
    assert_non_null(found);
    assert_string_equal(found, expected);
}

static void assert_margin(const json_t *json, double expected)
{
    assert_float_equal(json_number_value(json_object_get(json, "margin")), expected, 0.01);
}

static json_t *explained(const json_t *report, size_t index)
{
    return json_array_get(json_object_get(report, "explained"), index);
}

TEST(each_fate_comes_with_its_margin)
{
    static const char *const views[] = {"shaded", "normals"}; // with a visibility buffer, and not
    for (size_t i = 0; i < LENGTH(views); i++) {
        const json_t *report = render("--explain", "crate", "--distance", "40", "--show", views[i]);
        assert_int_equal(json_array_size(json_object_get(report, "explained")), 4);
        assert_text(explained(report, 0), "fate", "drawn");
        assert_null(json_object_get(explained(report, 0), "hidden_by"));

        assert_text(explained(report, 1), "fate", "occlusion");
        assert_text(explained(report, 1), "hidden_by", LEVEL_WALL);
        assert_margin(explained(report, 1), -(4 + 1)); // from the wall's front to the crate's
        assert_true(json_is_null(json_object_get(explained(report, 1), "command")));
        assert_int_equal(number_in(json_object_get(report, "rejected"), "occlusion"), 1);

        assert_text(explained(report, 2), "fate", "distance");
        assert_margin(explained(report, 2), 40 + sqrt(3) - 50);

        assert_text(explained(report, 3), "fate", "frustum");
        assert_contains(json_string_value(json_object_get(explained(report, 3), "margin_reason")),
                        "outside the top plane");
        assert_margin(explained(report, 3), (10 - 30) / sqrt(2) + sqrt(3));
    }
}

TEST(the_fate_is_that_of_the_method_and_the_culling_shaders_in_use)
{
    assert_text(explained(render("--explain", "crate", "--method", "cpu-cull"), 1), "fate",
                "drawn");
    scratch_text("shaders/core/frustum.glsl",
                 "#include \"core/scene.glsl\"\n"
                 "bool in_frustum(vec3 center, float radius) { return center.x < 1; }\n");
    const json_t *report =
        render("--explain", "crate", "--core", "--shader-dir", scratch_path("shaders"));
    assert_text(explained(report, 0), "fate", "frustum");
}

TEST(a_pixel_gives_its_object_and_its_command)
{
    static const char *const methods[] = {"multidraw", "per-batch", "cpu-cull"};
    for (size_t i = 0; i < LENGTH(methods); i++) {
        const json_t *report = render("--pick", "119,60", "--commands", "--method", methods[i]);
        const json_t *picked = json_object_get(report, "picked");
        assert_text(picked, "name", "crate");
        assert_text(picked, "mesh", "box");
        assert_text(picked, "material", "wood");
        assert_int_equal(number_in(picked, "object"), 1);
        assert_int_equal(number_in(picked, "lod"), 0);
        assert_int_equal(number_in(picked, "triangles"), 12);

        const json_t *place = json_object_get(picked, "command");
        const json_t *draw =
            json_array_get(json_object_get(report, "draws"), (size_t)number_in(place, "draw"));
        const json_t *command =
            json_array_get(json_object_get(draw, "commands"), (size_t)number_in(place, "index"));
        assert_int_equal(number_in(command, "instance_count"), number_in(place, "instance_count"));
        assert_true(number_in(place, "instance_count") > 1); // the wall's has one
    }
}

// The wall covers the columns from 62 to 97, and the rows from 36 to 71.
TEST(a_pick_is_exact_and_counts_from_the_top_left)
{
    assert_text(json_object_get(render("--pick", "62,36", "--core"), "picked"), "name", LEVEL_WALL);
    assert_true(json_is_null(json_object_get(render("--pick", "61,36", "--core"), "picked")));
    assert_true(json_is_null(json_object_get(render("--pick", "62,35", "--core"), "picked")));
    assert_refused(onedraw("render", level_file(), PLAIN, "--pick", "160,0"), 2, "159,119");
}

TEST(the_frozen_view_picks_what_the_observer_sees)
{
    const json_t *picked =
        json_object_get(render("--pick", "80,60", "--show", "frozen", "--observer-eye", "0,0,-30",
                               "--observer-target", "0,0,0"),
                        "picked");
    assert_text(picked, "fate", "occlusion");
    assert_text(picked, "hidden_by", LEVEL_WALL);
}

TEST(a_name_stays_text_in_the_terminal_and_an_unknown_one_lists_nothing)
{
    const Finished *run = onedraw("render", level_file(), "--core", "--explain", LEVEL_WALL);
    assert_status(run, 0);
    assert_contains(run->output, "\"壁 \\\"стена\\\" %s\\u001B[2J\", object 0");
    run = onedraw("render", level_file(), PLAIN, "--core", "--explain", "crat");
    assert_contains(run->errors, "no object is named \"crat\"");
    assert_contains(run->output, "\"explained\": []");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fate_comes_with_its_margin),
        cmocka_unit_test(the_fate_is_that_of_the_method_and_the_culling_shaders_in_use),
        cmocka_unit_test(a_pixel_gives_its_object_and_its_command),
        cmocka_unit_test(a_pick_is_exact_and_counts_from_the_top_left),
        cmocka_unit_test(the_frozen_view_picks_what_the_observer_sees),
        cmocka_unit_test(a_name_stays_text_in_the_terminal_and_an_unknown_one_lists_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
