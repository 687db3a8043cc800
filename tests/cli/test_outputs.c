// No output replaces an input, or a file of another kind.
#include "support/cli.h"

#include <string.h>

#include "support/gltf_samples.h"

#define TINY "--core", "--show", "ids", "--size", "8x8"

static void assert_kept(const char *path, const char *const *command, const char *part)
{
    const uint64_t stamp = os_file_stamp(path);
    assert_refused(run_onedraw(command), 1, part);
    assert_true(os_file_stamp(path) == stamp);
}
#define expect_kept(path, part, ...) assert_kept(path, (const char *[]){__VA_ARGS__, NULL}, part)

// Device 99 does not exist, so these refusals come before any drawing.
TEST(a_file_of_another_kind_is_kept)
{
    Builder builder = sample_triangle();
    const char *model = builder_save(&builder, "model.glb"), *link = scratch_path("link.png");
    assert_true(ON_WINDOWS ? make_hard_link(model, link) : make_symbolic_link(model, link));
    expect_kept(model, "model.glb -o picture.png`?", "render", "-o", model, "--device", "99");
    const char *folder = scratch_path("labs");
    assert_status(onedraw("lab", "start", "3", "--dir", folder), 0);

    const char *const files[] = {model, link, scratch_text("roster.csv", "student,email\n"),
                                 scratch_text("notes.png", "notes"),
                                 scratch_path("labs/03-frustum/core/frustum.glsl")};
    for (const char *const *file = files; file < files + LENGTH(files); file++) {
        expect_kept(*file, "did you mean", "render", "-o", *file, "--device", "99");
        expect_kept(*file, "did you mean", "bench", "--sweep", "objects", "--svg", *file,
                    "--device", "99");
        expect_kept(*file, "did you mean", "lab", "grade", folder, "-o", *file);
        expect_kept(*file, "did you mean", "lab", "check", "--dir", folder, "-o", *file);
        expect_kept(*file, "did you mean", "lab", "view", "3", "--dir", folder, "-o", *file);
    }
    assert_refused(onedraw("render", "-o", folder), 1, "is a folder");
}

TEST(a_texture_is_kept_by_any_of_its_names)
{
    const Bytes png = sample_png();
    const char *texture = scratch_file("maps/wood.png", png.data, png.size);
    free(png.data);
    scratch_text("table.mtl", "newmtl wood\nmap_Kd maps/wood.png\n");
    const char *obj = scratch_text("table.obj", "mtllib table.mtl\nusemtl wood\nv 0 0 0\nv 1 0 0\n"
                                                "v 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
    Builder builder = sample_textured();
    builder_set(&builder, "images/0", "{'uri': 'maps/wood.png'}");
    const char *gltf = builder_save(&builder, "table.gltf");

    const char *const names[] = {texture, scratch_path("maps/../maps/./wood.png"),
                                 scratch_path("hard.png"),
                                 scratch_path(ON_WINDOWS ? "MAPS\\Wood.PNG" : "soft.png")};
    assert_true(make_hard_link(texture, names[2]));
    assert_true(ON_WINDOWS || make_symbolic_link(texture, names[3]));
    for (size_t i = 0; i < LENGTH(names); i++) {
        expect_kept(texture, "which is the input", "render", obj, TINY, "-o", names[i]);
        expect_kept(texture, "which is the input", "render", gltf, TINY, "-o", names[i]);
    }
}

TEST(a_students_file_is_kept_even_if_it_is_empty)
{
    const char *work = scratch_text("class/ada/09-barriers/barriers.h", "");
    expect_kept(work, "which is the input", "lab", "grade", scratch_path("class"), "-o", work);
}

TEST(an_earlier_output_is_replaced)
{
    scratch_text("own/ada/09-barriers/barriers.h", "");
    for (int run = 0; run < 2; run++) {
        for (int other = 0; other < 2; other++) {
            const char *picture = scratch_path(other ? "again.jpg" : "again.png");
            const char *table = scratch_path(other ? "again.json" : "again.csv");
            assert_status(onedraw("render", "grid", "--objects", "1", TINY, "-o", picture), 0);
            assert_status(onedraw("lab", "grade", scratch_path("own"), "-o", table), 0);
        }
        assert_status(onedraw("bench", TINY, "--sweep", "objects", "--objects", "1", "--frames",
                              "1", "--method", "instanced", "--svg", scratch_path("again.svg")),
                      0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_of_another_kind_is_kept),
        cmocka_unit_test(a_texture_is_kept_by_any_of_its_names),
        cmocka_unit_test(a_students_file_is_kept_even_if_it_is_empty),
        cmocka_unit_test(an_earlier_output_is_replaced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
