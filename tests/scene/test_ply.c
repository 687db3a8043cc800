#include <string.h>

#include "lib/scene/summary.h"
#include "support/gltf_samples.h"
#include "support/reader_checks.h"
#include "support/test.h"

#define TEXT "ply\nformat ascii 1.0\n"
#define VERTEX "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
#define FACE(count) "element face " #count "\nproperty list uchar int vertex_indices\n"
#define RGB(type) "property " type " red\nproperty " type " green\nproperty " type " blue\n"
#define END "end_header\n"
#define SQUARE "0 0 0\n1 0 0\n1 1 0\n0 1 0\n"

static Scene read_ply(const char *text)
{
    return read_sound(scratch_text("a.ply", text));
}

static const Vertex *corner_of(const Mesh *mesh, uint32_t corner)
{
    return &mesh->vertices[mesh->indices[corner]];
}

TEST(a_header_may_declare_anything_in_any_order)
{
    const char *const texts[] = {
        TEXT VERTEX FACE(1) END SQUARE "4 0 1 2 3", TEXT FACE(1) VERTEX END "4 0 1 2 3\n" SQUARE,
        TEXT VERTEX "element tristrips 1\nproperty list int int vertex_indices\n" END SQUARE
                    "6 1 2 0 3 3 -1\n",
        "PLY\r\nformat ascii 1.0\r\nobj_info end_header\r\nMade by hand\r\nelement camera 1\r\n"
        "property list uint8 float32 lens\r\nelement nothing 9000000000000\r\n  element vertex "
        "4\r\nproperty int16 z\r\n"
        "property double quality\r\nproperty float64 y\r\nproperty float x\r\nelement face 1\r\n"
        "property uchar flags\r\nproperty list ushort uint vertex_index\r\nend_header \r\n"
        "2 1 1\r\n\r\n0 nan 0 0\r\n 0 9 0 1. \r\n0\t9 1e0 +1\r\n0 9 1 .0\r\n7 4 0 1 2 3\r\n"};
    for (size_t i = 0; i < LENGTH(texts); i++) {
        Scene scene = read_ply(texts[i]);
        assert_int_equal(scene_triangle_count(&scene), 2);
        assert_scene_bounds(&scene, v3(0, 0, 0), v3(1, 1, 0));
        for (uint32_t first = 0; first < 6; first += 3) {
            const vec3s a = corner_of(scene.meshes, first)->position;
            assert_true(
                glms_vec3_cross(glms_vec3_sub(corner_of(scene.meshes, first + 1)->position, a),
                                glms_vec3_sub(corner_of(scene.meshes, first + 2)->position, a))
                    .z == 1);
        }
        scene_free(&scene);
    }
}

static void put(FILE *file, const void *value, size_t size, bool big_endian)
{
    for (size_t i = 0; i < size; i++)
        fputc(((const uint8_t *)value)[big_endian ? size - 1 - i : i], file);
}

// The first byte after the header is a line feed or a carriage return, and the last is zero.
TEST(binary_files_keep_their_types_and_a_surveys_millimetres)
{
    const char *const line_ends[] = {"\n", "\r\n", "\r"};
    for (uint32_t trial = 0; trial < 12; trial++) {
        const bool big = trial % 2;
        const int8_t first = trial / 2 % 2 ? '\n' : '\r';
        const char *const lines[] = {"ply",
                                     big ? "format binary_big_endian 1.0"
                                         : "format binary_little_endian 1.0",
                                     "element vertex 3",
                                     "property char x",
                                     "property double y",
                                     "property float z",
                                     "element face 1",
                                     "property list ushort int vertex_indices",
                                     "end_header"};
        FILE *file = fopen(scratch_path("b.ply"), "wb");
        for (size_t i = 0; i < LENGTH(lines); i++)
            fprintf(file, "%s%s", lines[i], line_ends[trial / 4]);
        for (int i = 0; i < 3; i++) {
            put(file, &(int8_t){(int8_t)(first - 20 * i)}, 1, big);
            put(file, &(double){5412344 + 0.001 * i}, 8, big);
            put(file, &(float){0.5f * (float)i}, 4, big);
        }
        put(file, &(uint16_t){3}, 2, big);
        for (int32_t i = 2; i >= 0; i--)
            put(file, &i, 4, big);
        assert_int_equal(fclose(file), 0);
        Scene scene = read_sound(scratch_path("b.ply"));
        assert_true(scene.origin[1] == 5412344);
        assert_scene_bounds(&scene, v3((float)first - 40, 0, 0), v3(first, 0.002f, 1));
        scene_free(&scene);
    }
}

TEST(colours_belong_to_vertices_or_to_faces)
{
#define TWO(first, second) "3 0 1 2" first "\n3 0 2 3" second "\n"
#define PAINTED(first, last) "0 0 0 " first "\n1 0 0 " first "\n1 1 0 " first "\n0 1 0 " last "\n"
    const char *const texts[] = {
        TEXT VERTEX RGB("uchar") FACE(2) END PAINTED("255 51 0", "0 0 255") TWO("", ""),
        TEXT VERTEX RGB("float") FACE(2) END PAINTED("1 0.2 0", "0 0 1") TWO("", ""),
        TEXT VERTEX RGB("float") FACE(2) END PAINTED("255 51 0", "0 0 255") TWO("", ""),
        TEXT VERTEX RGB("ushort") FACE(2) END PAINTED("65535 13107 0", "0 0 65535") TWO("", ""),
        TEXT VERTEX FACE(2) RGB("uchar") END SQUARE TWO(" 255 51 0", " 0 0 255"),
        TEXT VERTEX RGB("uchar") FACE(2) RGB("float") END PAINTED("192 192 192", "192 192 192")
            TWO(" 1 0.2 0", " 0 0 1"),
        TEXT VERTEX RGB("uchar") FACE(2) RGB("uchar") END PAINTED("255 51 0", "0 0 255")
            TWO(" 9 9 9", " 9 9 9")};
    for (size_t i = 0; i < LENGTH(texts); i++) {
        Scene scene = read_ply(texts[i]);
        assert_memory_equal(corner_of(scene.meshes, 0)->color, ((uint16_t[]){65535, 2170, 0}), 6);
        assert_memory_equal(corner_of(scene.meshes, 5)->color, ((uint16_t[]){0, 0, 65535}), 6);
        assert_true(scene.materials[0].base_color[0] == 1);
        scene_free(&scene);
    }
}

TEST(uvs_belong_to_vertices_or_to_corners)
{
    const Bytes png = sample_png();
    scratch_file("first map.png", png.data, png.size);
    scratch_file("second.png", png.data, png.size);
    free(png.data);
    Scene scene = read_ply(
        TEXT "comment TextureFile First Map.png \ncomment TextureFile second.png\n" VERTEX FACE(
            3) "property list uchar float texcoord\nproperty int texnumber\n" END SQUARE
               "3 0 1 2 6 .25 .25 0 0 0 0 1\n3 0 2 3 6 .5 1 0 0 0 0 0\n3 0 1 3 0 0\n");
    assert_int_equal(count_of(scene.objects), 3);
    assert_int_equal(count_of(scene.images), 2);
    assert_memory_equal(corner_of(&scene.meshes[0], 0)->uv, ((float[]){0.5f, 0}), 8);
    assert_memory_equal(corner_of(&scene.meshes[1], 0)->uv, ((float[]){0.25f, 0.75f}), 8);
    assert_int_equal(scene.materials[scene.objects[1].material].maps[MAP_BASE_COLOR].image, 1);
    assert_false(scene.materials[scene.objects[2].material].maps[MAP_BASE_COLOR].used);
    scene_free(&scene);

    scene =
        read_ply(TEXT VERTEX "property float s\nproperty float t\nproperty float nx\nproperty "
                             "float ny\nproperty float nz\n" FACE(1) END
                 "0 0 0 .5 1 0 3 0\n1 0 0 0 0 0 0 1\n1 1 0 0 0 0 0 1\n0 1 0 0 0 0 0 1\n3 0 1 2\n");
    assert_memory_equal(corner_of(scene.meshes, 0)->uv, ((float[]){0.5f, 0}), 8);
    assert_point(corner_of(scene.meshes, 0)->normal, v3(0, 1, 0), 0);
    scene_free(&scene);
}

TEST(what_is_left_out_is_named)
{
    assert_warned(scratch_text("w.ply", TEXT VERTEX END SQUARE), "points and lines");
    assert_warned(scratch_text("w.ply", TEXT VERTEX FACE(1) END SQUARE "3 0 1 2\n3 0 2 3\n"),
                  "from line 15 on");
}

TEST(damage_is_refused)
{
    const char *const cases[][2] = {
        {TEXT VERTEX FACE(1) END SQUARE "3 0 1 4\n", "index 4 is out of range: there are 4"},
        {TEXT VERTEX FACE(1) END SQUARE "3 0 1 -1\n", "index -1 is out of range"},
        {TEXT VERTEX FACE(3) END SQUARE "3 0 1 2\n", "cut short"},
        {TEXT VERTEX FACE(2) END SQUARE "3 0 1\n3 0 2 3\n", "line 14: a number is missing"},
        {TEXT VERTEX FACE(2000000000) END SQUARE, "cut short"},
        {TEXT VERTEX FACE(1) END SQUARE "4000000000 0 1 2\n", "4000000000 items"},
        {TEXT VERTEX FACE(-1) END, "\"-1\" is not a count"},
        {TEXT "element vertex 4\nproperty flo", "cut short"},
        {TEXT "element vertex 1\nproperty real x\n" END "0\n", "\"real\" is not a type"},
        {TEXT "element vertex 1\nproperty float x\n" END "0\n", "lack x, y or z"},
        {"ply\nformat binary_big_endian 1.0\n" VERTEX END "0123456789abcdef", "cut short"},
        {"solid\n", "not a PLY file"}};
    for (size_t i = 0; i < LENGTH(cases); i++)
        assert_unreadable(scratch_text("e.ply", cases[i][0]), cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_header_may_declare_anything_in_any_order),
        cmocka_unit_test(binary_files_keep_their_types_and_a_surveys_millimetres),
        cmocka_unit_test(colours_belong_to_vertices_or_to_faces),
        cmocka_unit_test(uvs_belong_to_vertices_or_to_corners),
        cmocka_unit_test(what_is_left_out_is_named),
        cmocka_unit_test(damage_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
