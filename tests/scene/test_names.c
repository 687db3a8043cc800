// The names of nodes, meshes and materials. test_import.c has those of FBX and DAE.
#include <string.h>

#include "app/scene/builtin/builtin.h"
#include "app/scene/scatter.h"
#include "base/utf8.h"
#include "support/reader_checks.h"
#include "support/test.h"

#define REPLACED "\xef\xbf\xbd"

static void assert_named(const Scene *scene, uint32_t index, const char *node, const char *mesh,
                         const char *material)
{
    const Object *object = &scene->objects[index];
    const NamedRun run = object_names(&scene->names, index, object->mesh);
    assert_string_equal(name_text(&scene->names, run.node), node);
    assert_string_equal(name_text(&scene->names, run.mesh), mesh);
    assert_string_equal(material_name(&scene->names, object->material), material);
}

TEST(every_character_comes_back_from_its_bytes)
{
    for (uint32_t character = 0; character <= 0x10ffff; character++) {
        char bytes[UTF8_MOST_BYTES];
        const char *next = bytes, *end = bytes + utf8_encode(character, bytes);
        const bool is_surrogate = character >= 0xd800 && character <= 0xdfff;
        if (utf8_next(&next, end) != (is_surrogate ? REPLACEMENT_CHARACTER : character) ||
            next != (is_surrogate ? bytes + 1 : end))
            stop_test("U+%04X", character);
    }
}

TEST(what_is_not_utf8_is_replaced)
{
    Names names = {0};
    static const char text[] = "T\xfcr\0 \xc0\xaf 壁\xf4\x90\xe5\xa3";
    const Name name = names_add(&names, text, sizeof text - 1);
    assert_string_equal(name_text(&names, name), "T" REPLACED "r" REPLACED " " REPLACED REPLACED
                                                 " 壁" REPLACED REPLACED REPLACED REPLACED);
    names_free(&names);
}

TEST(gltf_objects_keep_their_names_through_instancing_and_scattering)
{
    Builder builder = builder_start();
    const uint32_t corners = builder_floats(&builder, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    builder_add(&builder, "materials", "{'name': 'кирпич'}");
    builder_add(&builder, "materials", "{'name': 7}");
#define PRIMITIVE "'primitives': [{'attributes': {'POSITION': %u}"
    builder_add(&builder, "meshes", "{'name': 'wall', " PRIMITIVE ", 'material': 0}]}", corners);
    builder_add(&builder, "meshes", "{'name': 'same', " PRIMITIVE ", 'material': 1}]}", corners);
    builder_add(&builder, "meshes", "{" PRIMITIVE "}]}", corners);
    builder_add(&builder, "nodes",
                "{'name': '壁', 'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': "
                "{'attributes': {'TRANSLATION': %u}}}}",
                corners);
    builder_add(&builder, "nodes", "{'mesh': 1}");
    builder_add(&builder, "nodes", "{'name': 'parent', 'children': [3]}");
    builder_add(&builder, "nodes", "{'mesh': 2}");
    builder_add(&builder, "nodes", "{'mesh': 2}");
    builder_set(&builder, "scenes/0/nodes", "[0, 1, 2, 4]");
    Scene scene = read_built(builder);
    Error error;
    assert_ok(scene_scatter(&scene, 2, &error), error);
    assert_int_equal(count_of(scene.objects), 12);
    for (uint32_t first = 0; first < 12; first += 6) {
        for (uint32_t i = 0; i < 3; i++)
            assert_named(&scene, first + i, "壁", "wall", "кирпич");
        assert_named(&scene, first + 3, "same", "same", "material 1");
        assert_named(&scene, first + 4, "parent", "mesh 2", "");
        assert_named(&scene, first + 5, "node 4", "mesh 2", "");
    }
    assert_string_equal(mesh_name(&scene.names, 0), "wall");
    scene_free(&scene);
}

TEST(obj_objects_go_by_their_group_their_object_or_their_file)
{
    scratch_text("m.mtl", "newmtl red brick\nKd 1 0 0\n");
    Scene scene =
        read_sound(scratch_text("level.2.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
                                               "o old house\ng default\nf 1 2 3\n"
                                               "g T\xfcr\nusemtl red brick\nf 1 2 3\n"));
    assert_named(&scene, 0, "level.2", "level.2", "");
    assert_named(&scene, 1, "old house", "old house", "");
    assert_named(&scene, 2, "T" REPLACED "r", "T" REPLACED "r", "red brick");
    scene_free(&scene);
}

TEST(each_mesh_of_the_built_in_scenes_has_a_name)
{
    static const char *const scenes[] = {"night", "forest", "crowd", "grid"};
    for (size_t i = 0; i < LENGTH(scenes); i++) {
        Scene scene = builtin_find(scenes[i])->build(&(BuiltinOptions){.objects = 300});
        for (uint32_t mesh = 0; mesh < count_of(scene.meshes); mesh++)
            assert_true(mesh_name(&scene.names, mesh)[0]);
        scene_free(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_character_comes_back_from_its_bytes),
        cmocka_unit_test(what_is_not_utf8_is_replaced),
        cmocka_unit_test(gltf_objects_keep_their_names_through_instancing_and_scattering),
        cmocka_unit_test(obj_objects_go_by_their_group_their_object_or_their_file),
        cmocka_unit_test(each_mesh_of_the_built_in_scenes_has_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
