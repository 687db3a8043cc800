// Material libraries, the names in them, and the images that are derived for them.
#include <string.h>

#include "support/reader_checks.h"
#include "support/test.h"

#define FACE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"

// A TGA file of one row. Each pixel is 0xRRGGBBAA.
static void write_row(const char *name, const uint32_t *pixels, uint8_t width)
{
    uint8_t file[18 + 4 * UINT8_MAX] = {[2] = 2, [12] = width, [14] = 1, [16] = 32, [17] = 0x28};
    for (size_t i = 0; i < width; i++) {
        const uint32_t blue_first = pixels[i] >> 8 | pixels[i] << 24;
        memcpy(file + 18 + 4 * i, &blue_first, 4);
    }
    scratch_file(name, file, 18 + 4u * width);
}

#define WRITE_ROW(name, ...)                                                                       \
    write_row(name, (uint32_t[]){__VA_ARGS__}, LENGTH(((uint32_t[]){__VA_ARGS__})))

static uint32_t pixel_of(const Scene *scene, MapKind kind, size_t index)
{
    const Map *map = &scene->materials[0].maps[kind];
    assert_true(map->used);
    const uint8_t *pixel = scene->images[map->image].pixels + 4 * index;
    return (uint32_t)pixel[0] << 24 | (uint32_t)pixel[1] << 16 | (uint32_t)pixel[2] << 8 | pixel[3];
}

static const char *write_material(const char *statements)
{
    char *text =
        format_text("newmtl m\n%s\nnewmtl unused\nKd 0 0 0\nmap_Kd gone.png\n", statements);
    scratch_text("kit/lib/a.mtl", text);
    free(text);
    return scratch_text("kit/a.obj", "mtllib lib\\a.mtl\nusemtl m\n" FACE);
}

static Scene read_material(const char *statements)
{
    return read_sound(write_material(statements));
}

TEST(colours_and_opacity_have_several_spellings)
{
    const char *const texts[] = {"Kd .2 .2 .2\nd .5", "\tkd 0.2 # grey\n  Tr 0.5  ",
                                 "Kd 51 51 51\nd -halo 0,5\nTr 0",
                                 "Tr 0\rd 0.5\rKd xyz 0.19009 0.2 0.2178"};
    for (size_t i = 0; i < LENGTH(texts); i++) {
        Scene scene = read_material(texts[i]);
        const float *color = scene.materials[0].base_color;
        assert_point(v3(color[0], color[1], color[2]), v3(0.2f, 0.2f, 0.2f), 1e-4f);
        assert_true(color[3] == 0.5f && scene.materials[0].alpha_mode == ALPHA_BLEND);
        scene_free(&scene);
    }
}

TEST(names_resolve_as_on_windows)
{
    WRITE_ROW("kit/lib/near.tga", 1);
    WRITE_ROW("kit/near.tga", 2);
    WRITE_ROW("kit/My Maps/Old  wood #2.tga", 3);
    WRITE_ROW("kit/textures/near.tga", 4);
    WRITE_ROW("kit/Érable Дуб.tga", 5);
    WRITE_ROW("kit/érable.tga", 6);
    const uint32_t capitals = ON_WINDOWS ? 2 : 7; // where it is the same file as near.tga
    WRITE_ROW("kit/NEAR.tga", capitals);
    WRITE_ROW("kit/2 b.tga", 8);
    const struct {
        const char *statement;
        uint32_t pixel;
    } cases[] = {{"map_Kd near.tga  \t", 1},
                 {"map_Kd Near.TGA # a comment", 1},
                 {"map_Kd ..\\near.tga", 2},
                 {"map_Kd My Maps/Old  wood #2.tga", 3},
                 {"map_Kd \"my maps\\\\OLD  WOOD #2.TGA\" ", 3},
                 {"map_Kd C:\\work\\ship\\Textures\\near.tga", 4},
                 {"map_Kd /Users/ann/ship/textures/near.tga", 4},
                 {"map_Kd \\\\server\\art\\near.tga", 1},
                 {"map_Kd ..\\..\\moved\\textures\\near.tga", 4},
                 {"map_Kd éRABLE дУБ.tga", 5},
                 {"map_Kd \xc9rable.tga", 6},
                 {"map_Kd ./../NEAR.tga", capitals},
                 {"map_Kd -s 1 1 1 2 b.tga", 8}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        Scene scene = read_material(cases[i].statement);
        assert_int_equal(count_of(scene.images), 1);
        assert_int_equal(pixel_of(&scene, MAP_BASE_COLOR, 0), cases[i].pixel);
        assert_true(scene.materials[0].base_color[0] == 1);
        scene_free(&scene);
    }
}

TEST(several_libraries_are_searched_in_order)
{
    scratch_text("one a.mtl", "\xef\xbb\xbfnewmtl Material #1 \r\nKd 0.25\r\n");
    scratch_text("two.mtl", "newmtl Material #1\nKd 1\nnewmtl \"Material #2\"\nKd 0.5\n");
    const char *const lines[] = {"mtllib one a.mtl two.mtl ", "mtllib \"ONE A.MTL\" \"two.mtl\"",
                                 "mtllib \"one a.mtl\"\nmtllib D:\\art\\Two.mtl # more"};
    for (size_t i = 0; i < LENGTH(lines); i++) {
        char *text =
            format_text("usemtl Material #1\n" FACE "usemtl  Material #2 \n" FACE "%s", lines[i]);
        Scene scene = read_sound(scratch_text("several.obj", text));
        assert_true(scene.materials[scene.objects[0].material].base_color[0] == 0.25f);
        assert_true(scene.materials[scene.objects[1].material].base_color[0] == 0.5f);
        scene_free(&scene);
        free(text);
    }
    Scene scene =
        read_sound(scratch_text("two.obj", "mtllib old name.mtl\nusemtl Material #2\n" FACE));
    assert_true(scene.materials[0].base_color[0] == 0.5f);
    scene_free(&scene);
}

TEST(map_options_place_the_image)
{
    WRITE_ROW("kit/a b.tga", 1);
    const char *const texts[] = {
        "map_Kd -blendu on -s 2 4 1 -t 0 0 -o 0.25 0.5 -texres 512 -clamp on -mm 0 0.5 a b.tga",
        "map_Kd -o .25 .5 0 -cc off \"a b.tga\" -mm 0 .5 -s 2 4 -clamp on"};
    for (size_t i = 0; i < LENGTH(texts); i++) {
        Scene scene = read_material(texts[i]);
        const Map *map = &scene.materials[0].maps[MAP_BASE_COLOR];
        assert_memory_equal(map->uv_transform, ((float[]){2, 0, 0.25f, 0, 4, -3.5f}), 24);
        assert_int_equal(map->sampler.wrap[1], WRAP_CLAMP);
        assert_true(scene.materials[0].base_color[0] == 0.5f);
        scene_free(&scene);
    }
}

TEST(an_opacity_map_becomes_the_alpha)
{
    WRITE_ROW("kit/leaf.tga", 0x102030ff, 0x405060ff);
    WRITE_ROW("kit/grey.tga", 0x000000ff, 0xffffffff);
    WRITE_ROW("kit/cut.tga", 0x00ff00ff, 0xff000000);
    WRITE_ROW("kit/glass.tga", 0x808080ff);
    const struct {
        const char *statements;
        uint32_t pixels[2];
        AlphaMode mode;
    } cases[] = {
        {"map_Kd leaf.tga\nmap_d grey.tga", {0x10203000, 0x405060ff}, ALPHA_MASK},
        {"map_Kd leaf.tga\nmap_d cut.tga", {0x102030ff, 0x40506000}, ALPHA_MASK},
        {"map_Kd leaf.tga\nmap_d -imfchan r cut.tga", {0x10203000, 0x405060ff}, ALPHA_MASK},
        {"map_Kd cut.tga\nmap_d cut.tga", {0x00ff00ff, 0xff000000}, ALPHA_MASK},
        {"map_Kd leaf.tga\nmap_d leaf.tga", {0x102030ff, 0x405060ff}, ALPHA_MASK},
        {"map_d grey.tga\nd 0.5", {0xffffff00, 0xffffffff}, ALPHA_BLEND},
        {"map_Kd leaf.tga\nmap_d glass.tga", {0x10203080, 0x40506080}, ALPHA_BLEND},
        {"map_Kd leaf.tga\nmap_d -o 0.5 grey.tga", {0x102030ff, 0x40506000}, ALPHA_MASK},
        {"map_Kd -s 2 leaf.tga\nmap_d -clamp on grey.tga", {0x10203000, 0x40506040}, ALPHA_MASK},
        {"map_Kd leaf.tga\nmap_d gone.tga", {0x102030ff, 0x405060ff}, ALPHA_OPAQUE}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        Scene scene = read_material(cases[i].statements);
        assert_int_equal(pixel_of(&scene, MAP_BASE_COLOR, 0), cases[i].pixels[0]);
        assert_int_equal(pixel_of(&scene, MAP_BASE_COLOR, 1), cases[i].pixels[1]);
        assert_int_equal(scene.materials[0].alpha_mode, cases[i].mode);
        assert_int_equal(count_of(scene.images), 1);
        assert_false(scene.materials[0].maps[MAP_OCCLUSION].used);
        scene_free(&scene);
    }
}

TEST(a_bump_map_holds_heights_or_normals)
{
    uint32_t ramp[100];
    for (uint32_t i = 0; i < LENGTH(ramp); i++)
        ramp[i] = i < 50 ? 0xff : 0xffffffff;
    write_row("kit/step.tga", ramp, LENGTH(ramp));
    Scene scene = read_material("bump step.tga -bm 0.5");
    // The step is two pixels high, and spread over two: 45 degrees, facing left.
    assert_int_equal(pixel_of(&scene, MAP_NORMAL, 49), 0x2580daff);
    assert_int_equal(pixel_of(&scene, MAP_NORMAL, 20), 0x8080ffff);
    assert_int_equal(pixel_of(&scene, MAP_NORMAL, 0), 0xda80daff);
    assert_true(scene.materials[0].normal_scale == 0.5f);
    scene_free(&scene);

    WRITE_ROW("kit/normals.tga", 0xda80daff, 0x8080ffff, 0x000000ff);
    const char *const texts[] = {"map_Bump -bm 1.0 normals.tga", "bump step.tga\nnorm normals.tga"};
    for (size_t i = 0; i < LENGTH(texts); i++) {
        scene = read_material(texts[i]);
        assert_int_equal(pixel_of(&scene, MAP_NORMAL, 0), 0xda80daff);
        scene_free(&scene);
    }
}

TEST(a_height_that_rises_upwards_faces_down)
{
    const uint8_t column[] = {0, 0, 3, [12] = 1, 0, 3, 0, 8, 0x20, 255, 128, 0}; // grey, top first
    scratch_file("kit/column.tga", column, sizeof column);
    Scene scene = read_material("bump column.tga");
    assert_int_equal(pixel_of(&scene, MAP_NORMAL, 1), 0x807effff);
    scene_free(&scene);
}

TEST(what_is_missing_is_named)
{
    assert_warned(scratch_text("b.obj", "mtllib gone.mtl\nusemtl m\n" FACE), "gone.mtl");
    assert_warned(write_material("Kd spectral red.rfl"), "line 2: Kd is ignored");
    const char *path = write_material("Kd 0.5 0 0\nmap_Kd lost.png");
    assert_warned(path, "lost.png");
    Scene scene = read_sound(path);
    assert_true(scene.materials[0].base_color[0] == 0.5f);
    scene_free(&scene);
}

TEST(the_caller_learns_of_every_file)
{
    WRITE_ROW("kit/color.tga", 1);
    WRITE_ROW("kit/gloss.tga", 1);
    char **files = NULL;
    Scene scene = read_sound_with(write_material("map_Kd COLOR.tga\nmap_Ks -s 2 gloss.tga"),
                                  (ReadOptions){.files = &files});
    const char *const expected[] = {"kit/a.obj", "kit/lib/a.mtl", "kit/gloss.tga", "kit/color.tga"};
    for (size_t i = 0; i < LENGTH(expected); i++) {
        uint32_t found = 0;
        while (found < count_of(files) && !os_is_same_file(files[found], scratch_path(expected[i])))
            found++;
        assert_true(found < count_of(files));
    }
    for (uint32_t i = 0; i < count_of(files); i++)
        free(files[i]);
    arrfree(files);
    scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colours_and_opacity_have_several_spellings),
        cmocka_unit_test(names_resolve_as_on_windows),
        cmocka_unit_test(several_libraries_are_searched_in_order),
        cmocka_unit_test(map_options_place_the_image),
        cmocka_unit_test(an_opacity_map_becomes_the_alpha),
        cmocka_unit_test(a_bump_map_holds_heights_or_normals),
        cmocka_unit_test(a_height_that_rises_upwards_faces_down),
        cmocka_unit_test(what_is_missing_is_named),
        cmocka_unit_test(the_caller_learns_of_every_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
