// --path in render and verify.
#include "support/cli.h"

#include <string.h>

#include "support/gltf_samples.h"
#include "support/gpu.h"

#define SMALL "--core", "--show", "ids", "--size", "48x32"

static bool are_same(const char *first, const char *second)
{
    Bytes a, b;
    Error error;
    assert_ok(os_read_file(scratch_path(first), 1 << 20, &a, &error), error);
    assert_ok(os_read_file(scratch_path(second), 1 << 20, &b, &error), error);
    const bool same = a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
    free(a.data);
    free(b.data);
    return same;
}

TEST(numbered_pictures_show_what_a_placed_camera_sees)
{
    gpu_programs();
    Builder builder = sample_flight();
    const char *flight = builder_save(&builder, "flight.gltf");
    builder = sample_triangle();
    const char *level = builder_save(&builder, "level.glb");
    const json_t *json = output_json(onedraw("render", level, "--path", flight, "--fps", "2", SMALL,
                                             "--json", "-o", scratch_path("%s%02d%n.png")));
    assert_int_equal(number_in(json, "pictures"), 4);
    assert_true(os_is_file(scratch_path("%s03%n.png")) && !os_is_file(scratch_path("%s04%n.png")));

    assert_status(onedraw("render", level, "--eye", "1,0,6", "--target", "1,0,0", "--fov",
                          "57.29578", SMALL, "-o", scratch_path("placed.png")),
                  0);
    assert_status(onedraw("render", flight, "--camera", "1", "--time", "1", SMALL, "-o",
                          scratch_path("own.png")),
                  0);
    assert_true(are_same("placed.png", "%s02%n.png") && are_same("placed.png", "own.png"));
    assert_false(are_same("placed.png", "%s01%n.png"));
}

TEST(numbered_pictures_replace_neither_an_input_nor_another_kind_of_file)
{
    const Bytes png = sample_png();
    scratch_file("maps/7.png", png.data, png.size);
    free(png.data);
    scratch_text("maps/a.mtl", "newmtl a\nmap_Kd 7.png\n");
    const char *level = scratch_text(
        "maps/a.obj", "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    gpu_programs();
    assert_refused(onedraw("render", level, SMALL, "-o", scratch_path("maps/%d.png")), 1,
                   "7.png, which is the input");
    scratch_text("notes/a012.png", "notes");
    assert_refused(onedraw("render", "--device", "99", "-o", scratch_path("notes/a%03d.png")), 1,
                   "a012.png, which is not a PNG");
}

TEST(verify_follows_the_path)
{
    gpu_programs();
    Builder builder = sample_flight(); // which now loses sight of the triangle after 0.2 s
    builder_set(&builder, "animations/0/samplers/0/output", "%u",
                builder_floats(&builder, 3, 0, 0, 4, 100, 0, 4));
    const char *file = builder_save(&builder, "away.glb");
    const json_t *json = output_json(onedraw("verify", file, "--path", file, "--cameras", "10",
                                             "--core", "--size", "16x16", "--json"));
    assert_int_equal(number_in(json_object_get(json, "rejected"), "frustum"),
                     10 - number_in(json, "kept_objects"));
    assert_in_range(number_in(json, "kept_objects"), 4, 5);
}

TEST(a_path_without_an_animated_camera_is_refused)
{
    gpu_programs();
    Builder spinning = sample_spinning(), cameras = sample_cameras();
    const char *const paths[] = {builder_save(&spinning, "spinning.glb"),
                                 builder_save(&cameras, "still.glb"),
                                 scratch_text("a.obj", "v 0 0 0\n"), "grid"};
    for (size_t i = 0; i < LENGTH(paths); i++)
        assert_refused(
            onedraw(i % 2 ? "bench" : "verify", "grid", "--objects", "1", "--path", paths[i]), 1,
            "no animated camera");
    assert_refused(onedraw("verify", "grid", "--path", "city"), 1, "only for its own scene");
    assert_refused(onedraw("verify", "--path", "city", "--eye", "1,2,3"), 2, "--eye");
    assert_refused(onedraw("bench", "--path", "city", "--turn", "1"), 2, "--turn");
    assert_refused(onedraw("bench", "--objects", "1", "--stills", "2"), 1, "needs a path");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbered_pictures_show_what_a_placed_camera_sees),
        cmocka_unit_test(numbered_pictures_replace_neither_an_input_nor_another_kind_of_file),
        cmocka_unit_test(verify_follows_the_path),
        cmocka_unit_test(a_path_without_an_animated_camera_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
