#include <string.h>

#include "app/scene/read/text.h"
#include "base/random.h"
#include "lib/scene/summary.h"
#include "support/reader_checks.h"
#include "support/test.h"

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\n"

static Scene read_obj(const char *text)
{
    return read_sound(scratch_text("a.obj", text));
}

static const Vertex *corner_of(const Scene *scene, uint32_t corner)
{
    return &scene->meshes[0].vertices[scene->meshes[0].indices[corner]];
}

TEST(a_number_may_be_spelled_in_any_way)
{
    const char *const halves[] = {
        ".5",      "+.5", "0.5",    "00.50",   "5e-1",   "5.E-001",
        ".05e+1",  "0,5", "5,0e-1", "5.0D-01", "0x1p-1", "0.500000000000000000000000000001",
        "0.5#note"};
    for (size_t i = 0; i < LENGTH(halves); i++) {
        char *text = format_text("v 0 0 0\nv 1. -.25 %s\nv 0 1 0\nf +1 02 3.0\n", halves[i]);
        Scene scene = read_obj(text);
        assert_point(corner_of(&scene, 1)->position, v3(1, -0.25f, 0.5f), 0);
        scene_free(&scene);
        free(text);
    }
    Scene scene = read_obj(TRIANGLE "vn -1.#IND00 nan inf\nvt 1.#QNAN 1e99\nf 1/1/1 2/1/1 3/1/1");
    assert_point(corner_of(&scene, 0)->normal, v3(0, 0, 0), 0);
    assert_true(corner_of(&scene, 0)->uv[0].x == 0);
    scene_free(&scene);
}

TEST(numbers_agree_with_the_c_library)
{
    Random random = {11};
    for (uint32_t trial = 0; trial < 30000; trial++) {
        const double value = (random_below(&random, 2000000) / 1000003.0 - 1) *
                             pow(10, random_below(&random, 60) - 30.0);
        const int digits = (int)random_below(&random, 22);
        char *text = format_text(trial % 3 == 0   ? "%.*f"
                                 : trial % 3 == 1 ? "%.*E"
                                                  : "%+.*g",
                                 digits, value);
        double found;
        assert_true(word_real((Word){text, strlen(text)}, &found));
        assert_true(fabs(found - strtod(text, NULL)) <= 0x1p-51 * fabs(found));
        free(text);
    }
    const char *const others[] = {"", ".", "-", "e5", "1e", "1e+", "1.2.3", "--1", "1x"};
    for (size_t i = 0; i < LENGTH(others); i++)
        assert_false(word_real((Word){others[i], strlen(others[i])}, &(double){0}));
}

TEST(lines_may_be_laid_out_in_any_way)
{
    const char *const texts[] = {
        "  v 0 0 0\n\tv\t1\t0\t0  \n\n \n v 0 1 0 # the top\n\tf 1 2 3 \n",
        "v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 3\x1a",
        "# from C:\\art\\\nV 0 0 0\nv 1 \\\r\n 0 0\nv 0 1 0 1\nF 1 2\\ \n3\n",
        "f 1 2 3\n" TRIANGLE,
        TRIANGLE "f -3 -2 -1\nv 9 9 9\n",
        TRIANGLE "s off\nf 1/1/1 2/2/2 3/3/3\n",
        TRIANGLE "vt 0\nf 1/0/ 2// 3/1\n"};
    for (size_t i = 0; i < LENGTH(texts); i++) {
        Scene scene = read_obj(texts[i]);
        assert_int_equal(scene_triangle_count(&scene), 1);
        assert_scene_bounds(&scene, v3(0, 0, 0), v3(1, 1, 0));
        scene_free(&scene);
    }
}

TEST(each_corner_has_its_own_uv_and_normal)
{
    Scene scene = read_obj(TRIANGLE "vt 0 0\nvt 0.5 0.25 0\nvn 0 0 2\nvn 0 0 -1\n"
                                    "f 1/1/1 2/2/1 3/1/1\nf 1/1/2 3//2 2/-1/1\n");
    assert_int_equal(count_of(scene.meshes[0].vertices), 5);
    assert_point(corner_of(&scene, 0)->normal, v3(0, 0, 1), 0);
    assert_point(corner_of(&scene, 3)->normal, v3(0, 0, -1), 0);
    assert_memory_equal(corner_of(&scene, 5)->uv, ((float[]){0.5f, 0.75f}), 8);
    scene_free(&scene);
}

TEST(a_concave_face_leaves_its_notch_open)
{
    Scene scene = read_obj("v 0 0 0\nv 2 0 1\nv 4 0 0\nv 2 0 4\nf 1 2 3 4\n");
    float area = 0;
    for (uint32_t i = 0; i < 6; i += 3) {
        const vec3s first = corner_of(&scene, i)->position;
        area += glms_vec3_norm(
                    glms_vec3_cross(glms_vec3_sub(corner_of(&scene, i + 1)->position, first),
                                    glms_vec3_sub(corner_of(&scene, i + 2)->position, first))) /
                2;
    }
    assert_true(area == 6);
    scene_free(&scene);
}

TEST(vertex_colours_run_to_1_or_to_255)
{
    const char *const texts[] = {"v 0 0 0\nv 1 0 0 1 0.2 0\nv 0 1 0 0.00392157 0 0 1\nf 1 2 3",
                                 "v 0 0 0\nv 1 0 0 255 51 0\nv 0 1 0 1 0 0 255\nf 2 3 1\nf 1 2 3"};
    for (uint32_t i = 0; i < LENGTH(texts); i++) {
        Scene scene = read_obj(texts[i]);
        assert_memory_equal(corner_of(&scene, 3 * i)->color, ((uint16_t[])COLOR_WHITE), 8);
        assert_memory_equal(corner_of(&scene, 3 * i + 1)->color, ((uint16_t[]){65535, 2170, 0}), 6);
        assert_memory_equal(corner_of(&scene, 3 * i + 2)->color, ((uint16_t[]){20, 0, 0}), 6);
        assert_true(scene.materials[0].base_color[0] == 1);
        scene_free(&scene);
    }
}

TEST(a_survey_keeps_its_millimetres)
{
    Scene scene = read_obj("v 0 0 0\nv 512345.001 -5412344.002 230.003\nv 512545.004 -5412344 231\n"
                           "v 512345 -5412244.005 230\nf 2 3 4\n");
    assert_memory_equal(scene.origin, ((double[]){512445, -5412294, 0}), sizeof scene.origin);
    assert_point(corner_of(&scene, 0)->position, v3(-99.999f, -50.002f, 230.003f), 1e-5f);
    scene_free(&scene);

    scene = read_obj("v 0 0 900\nv 50000 0 900\nv 0 -50000 901\nf 1 2 3\n");
    assert_memory_equal(scene.origin, ((double[3]){0}), sizeof scene.origin);
    scene_free(&scene);
}

TEST(an_object_is_one_material_of_one_group)
{
    scratch_text("two.mtl", "newmtl a\nnewmtl b\nnewmtl unused\n");
    Scene scene =
        read_obj("mtllib two.mtl\n" TRIANGLE "o first\nusemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\n"
                 "usemtl a\nf 1 2 3\ng empty\ng second\nf 1 2 3\ng second\nf 1 2 3\n");
    assert_int_equal(count_of(scene.objects), 3);
    assert_int_equal(count_of(scene.materials), 2);
    assert_int_equal(count_of(scene.meshes[0].indices), 6);
    assert_int_equal(scene.objects[2].material, scene.objects[0].material);
    scene_free(&scene);
    assert_unreadable_with(scratch_path("a.obj"), (ReadOptions){.most_objects = 2},
                           "too many objects");
}

TEST(what_is_left_out_is_named)
{
    assert_warned(scratch_text("w.obj", TRIANGLE "f 1 2 3\nl 1 2\n"), "points and lines");
    assert_warned(scratch_text("w.obj", TRIANGLE), "points and lines");
    assert_warned(scratch_text("w.obj", TRIANGLE "cstype bspline\nsurf 0 1 0 1 1 2 3\n"),
                  "line 4: \"cstype\"");
    assert_warned(scratch_text("w.obj", TRIANGLE "usemtl oak\nf 1 2 3\n"), "\"oak\"");
}

static const char *write_long_face(const char *corners, uint32_t repeats)
{
    FILE *file = fopen(scratch_path("long.obj"), "w");
    assert_non_null(file);
    fputs("v 0 0 0\nv 2 1 0\nv 4 0 0\nv 4 4 0\nv 0 4 0\nf", file);
    for (uint32_t i = 0; i < repeats; i++)
        fputs(corners, file);
    assert_int_equal(fclose(file), 0);
    return scratch_path("long.obj");
}

TEST(a_face_that_would_take_too_long_is_refused)
{
    assert_unreadable(write_long_face(" 1 2 3 4 5", 4000), "overlaps itself too often");
    assert_unreadable(write_long_face(" 1", LIMIT_FACE_CORNERS + 1), "past the limit");
}

TEST(damage_is_refused_with_its_line)
{
    const char *const cases[][2] = {
        {TRIANGLE "f 1 2 9\nf 1 2 3\n", "line 4: index 9 is out of range: there are 3 vertices"},
        {TRIANGLE "f 0 1 2\n", "counted from 1"},
        {TRIANGLE "f 1 2 -4\n", "index -4 is out of range"},
        {TRIANGLE "f 1 2 4294967297\n", "index 4294967297 is out of range"},
        {TRIANGLE "vt 0 0\nf 1/1 2/1 3/2\n", "there are 1 texture vertices"},
        {TRIANGLE "f 1 2 2.5\n", "\"2.5\" is not an index"},
        {"v 0 0 0\r\nv 1 O 0\r\n", "line 2: \"O\" is not a number"},
        {"v 1,234.5 0 0\n", "is not a number"},
        {"v 0 0\nv 0 0 0\n", "line 1: a number is missing"},
        {"v 0 0 0\nv 1 0", "cut short"},
        {TRIANGLE "f 1 2", "cut short at line 4"},
        {"v 0 0 0\nv 1 0 0\nv 0 nan 0\nf 1 2 3\n", "not finite"},
        {"v 0 0 0\nv 1 0 0\nv 0 1e39 0\nf 1 2 3\n", "not finite"},
        {"<html>Not found</html>\n", "not a Wavefront OBJ"}};
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_unreadable(scratch_text("e.obj", cases[i][0]), cases[i][1]);
    assert_unreadable(scratch_file("e.obj", "v 0 0 0\n\0\0f", 11), "not text");
    assert_unreadable(scratch_file("e.obj", (char[9000]){TRIANGLE}, 9000), "not text");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_number_may_be_spelled_in_any_way),
        cmocka_unit_test(numbers_agree_with_the_c_library),
        cmocka_unit_test(lines_may_be_laid_out_in_any_way),
        cmocka_unit_test(each_corner_has_its_own_uv_and_normal),
        cmocka_unit_test(a_concave_face_leaves_its_notch_open),
        cmocka_unit_test(vertex_colours_run_to_1_or_to_255),
        cmocka_unit_test(a_survey_keeps_its_millimetres),
        cmocka_unit_test(an_object_is_one_material_of_one_group),
        cmocka_unit_test(what_is_left_out_is_named),
        cmocka_unit_test(a_face_that_would_take_too_long_is_refused),
        cmocka_unit_test(damage_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
