#include <string.h>

#include "lib/scene/summary.h"
#include "support/reader_checks.h"
#include "support/test.h"

#define FACET                                                                                      \
    "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 "                      \
    "0\nendloop\nendfacet\n"

enum { HEADER = 84, TRIANGLE = 50, TWO_TRIANGLES = HEADER + 2 * TRIANGLE };

typedef struct {
    char bytes[TWO_TRIANGLES + 200];
} BinaryStl;

// Two triangles, with zeros after them.
static BinaryStl binary_stl(const char *title, uint8_t declared, uint16_t spare)
{
    BinaryStl stl = {{0}};
    memset(stl.bytes, ' ', 80);
    memcpy(stl.bytes, title, strlen(title));
    stl.bytes[80] = (char)declared;
    for (size_t i = 0; i < 2; i++) {
        char *triangle = stl.bytes + HEADER + i * TRIANGLE;
        memcpy(triangle + 12, (float[]){0, 0, 0, 1, 0, 0, 0, 2, 0}, 36);
        memcpy(triangle + 48, &spare, sizeof spare);
    }
    return stl;
}

static void assert_two_triangles(const char *path)
{
    Scene scene = read_sound(path);
    assert_int_equal(scene_triangle_count(&scene), 2);
    assert_scene_bounds(&scene, v3(0, 0, 0), v3(1, 2, 0));
    scene_free(&scene);
}

TEST(a_binary_file_may_have_any_title_no_count_and_bytes_after_it)
{
    const char *const titles[] = {"", "solid s\nendsolid s\n", "\xef\xbb\xbfpart", "\xff\xfep"};
    const size_t paddings[] = {0, 1, 50, 200};
    for (size_t i = 0; i < 2 * LENGTH(titles) * LENGTH(paddings); i++) {
        BinaryStl stl = binary_stl(titles[i / 2 % LENGTH(titles)], i % 2 ? 2 : 0, 0);
        const size_t size = TWO_TRIANGLES + paddings[i / 2 / LENGTH(titles)];
        assert_two_triangles(scratch_file("b.stl", stl.bytes, size));
        memcpy(stl.bytes + TWO_TRIANGLES, "endsolid\n", 9);
        assert_two_triangles(scratch_file("b.stl", stl.bytes, TWO_TRIANGLES + 9));
    }
    assert_warned(scratch_file("b.stl", binary_stl("", 1, 0).bytes, TWO_TRIANGLES),
                  "1 more are left out");
}

TEST(both_conventions_for_colour_are_read)
{
    const BinaryStl red[] = {binary_stl("VisCAM", 2, 0x8000 | 31 << 10),
                             binary_stl("COLOR=\1\xff\1\xff", 2, 31),
                             binary_stl("Magics COLOR=\xff\1\1\xff", 2, 0x8000 | 31 << 5)};
    for (size_t i = 0; i < LENGTH(red); i++) {
        Scene scene = read_sound(scratch_file("c.stl", red[i].bytes, TWO_TRIANGLES));
        const uint16_t *color = scene.meshes[0].vertices[0].color;
        assert_true(color[0] == COLOR_ONE && color[1] <= 20 && color[2] <= 20);
        scene_free(&scene);
    }
}

TEST(text_may_be_written_in_any_way)
{
    const char *const texts[] = {
        "solid vertex 1 of facet\n" FACET FACET "endsolid vertex 1 of facet",
        "\n  solid\n" FACET FACET "end solid\n\x1a",
        "solid a\n" FACET "endsolid a\nsolid b\n" FACET "endsolid b\nMade by hand\n",
        "SOLID A\r" FACET
        "FACET NORMAL -1.#IND NAN 0\rOUTER LOOP\rVERTEX 0 0 0\rVERTEX 1.0E+000 0 0\r"
        "VERTEX\t0 2,0 .0\rEND LOOP\rEND FACET\rENDSOLID\r",
        ("solid a facet normal 0 0 1 outer loop vertex 0 0 0 vertex 1 0 0 vertex 1 2 0 "
         "vertex 0 2 0 endloop endfacet endsolid")};
    for (size_t i = 0; i < LENGTH(texts); i++)
        assert_two_triangles(scratch_text("t.stl", texts[i]));
}

TEST(a_survey_in_text_keeps_its_millimetres)
{
    Scene scene =
        read_sound(scratch_text("s.stl", "solid\nfacet normal 0 0 1\nouter loop\n"
                                         "vertex 5412344.001 0 0\nvertex 5412344.002 0 0\nvertex "
                                         "5412344.002 1 0\nendloop\nendfacet\nendsolid"));
    assert_true(scene.origin[0] == 5412344);
    assert_scene_bounds(&scene, v3(0.001f, 0, 0), v3(0.002f, 1, 0));
    scene_free(&scene);
}

TEST(damage_is_refused)
{
    assert_unreadable(scratch_text("e.stl", "solid\n" FACET FACET), "cut short");
    assert_unreadable(scratch_text("e.stl", "solid\n" FACET "endsolid\nsolid\n" FACET),
                      "cut short");
    assert_unreadable(
        scratch_text("e.stl", "solid\nfacet\nvertex 0 0 0\nendloop\n" FACET "endsolid"),
        "line 4: a facet has fewer than 3");
    assert_unreadable(scratch_text("e.stl", "solid\nfacet\nvertex 0 0\nvertex"),
                      "\"vertex\" is not a number");
    assert_unreadable(scratch_file("e.stl", binary_stl("solid", 2, 0).bytes, TWO_TRIANGLES - 1),
                      "declares 2 triangles, and it holds 1");
    assert_unreadable(scratch_file("e.stl", "\xff\xfes\0o\0", 6), "UTF-16");
    assert_unreadable(scratch_file("e.stl", (char[500]){0}, 500), "only zeros");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_binary_file_may_have_any_title_no_count_and_bytes_after_it),
        cmocka_unit_test(both_conventions_for_colour_are_read),
        cmocka_unit_test(text_may_be_written_in_any_way),
        cmocka_unit_test(a_survey_in_text_keeps_its_millimetres),
        cmocka_unit_test(damage_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
