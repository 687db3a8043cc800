// Valid glTF files: geometry, hierarchy, materials, and the ways that files are saved.
#include "support/gltf_samples.h"
#include "support/reader_checks.h"
#include "support/test.h"

#define PRIMITIVE "meshes/0/primitives/0"

static void assert_spans(Scene scene, uint32_t objects, vec3s low, vec3s high)
{
    assert_int_equal(count_of(scene.objects), objects);
    assert_scene_bounds(&scene, low, high);
    scene_free(&scene);
}

static void assert_is_triangle(const char *path)
{
    assert_spans(read_sound(path), 1, v3(0, 0, 0), v3(1, 1, 0));
}

TEST(a_bare_triangle_gets_the_defaults)
{
    Scene scene = read_built(sample_triangle());
    const Vertex *vertex = &scene.meshes[0].vertices[1];
    assert_point(vertex->position, v3(1, 0, 0), 0);
    assert_point(vertex->normal, v3(0, 0, 0), 0);
    assert_memory_equal(vertex->color, ((uint16_t[])COLOR_WHITE), 8);
    assert_true(scene.materials[0].metallic == 1 && scene.materials[0].base_color[3] == 1);
    assert_null(scene.movers);
    scene_free(&scene);
}

TEST(files_open_however_they_are_saved)
{
    Builder builder = sample_triangle();
    assert_is_triangle(builder_save(&builder, "LOUD.GLB"));
    builder = sample_triangle();
    assert_is_triangle(builder_save(&builder, "no extension"));

    builder = sample_triangle();
    char *json = builder_json(&builder, true);
    char *marked = format_text("\xef\xbb\xbf\r\n%s\r\n", json);
    assert_is_triangle(scratch_text("marked.gltf", marked));
    assert_is_triangle(scratch_text("marked", marked));
    free(marked);
    free(json);

    scratch_file("sub/a b\xe2\x9d\xa4 5%.bin", builder.binary, arrlenu(builder.binary));
    const char *const uris[] = {"sub/a%20b%E2%9D%A4%205%25.bin", "./sub\\\\a b\\u2764 5%.bin"};
    for (size_t i = 0; i < LENGTH(uris); i++) {
        builder_set(&builder, "buffers/0/uri", "'%s'", uris[i]);
        builder_set(&builder, "accessors/0/count", "3.0e0");
        json = builder_json(&builder, false);
        assert_is_triangle(scratch_text("external.gltf", json));
        free(json);
    }
    builder_free(&builder);
}

TEST(strips_and_fans_keep_their_winding)
{
    const float corners[2][9] = {{0, 1, 2, 1, 3, 2, 2, 3, 4}, {1, 2, 0, 2, 3, 0, 3, 4, 0}};
    for (int fan = 0; fan < 2; fan++) {
        Builder builder = sample_triangle();
        builder_floats(&builder, 3, 0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0);
        builder_set(&builder, PRIMITIVE, "{'attributes': {'POSITION': 2}, 'mode': %d}", 5 + fan);
        Scene scene = read_built(builder);
        const Mesh *mesh = &scene.meshes[0];
        assert_int_equal(count_of(mesh->indices), 9);
        for (int i = 0; i < 9; i++)
            assert_true(mesh->vertices[mesh->indices[i]].position.x == corners[fan][i]);
        scene_free(&scene);
    }
}

TEST(interleaved_integers_are_scaled_only_if_normalized)
{
    Builder builder = sample_triangle();
    const int16_t data[3][8] = {{-300, 0, 0, 0, -32768, 0, 0}, {0, 7, 0}, {0, 0, 9}};
    builder_view(&builder, data, sizeof data);
    builder_set(&builder, "bufferViews/2/byteStride", "16");
    builder_set(&builder, "accessors/0",
                "{'bufferView': 2, 'componentType': 5122, 'type': 'VEC3', 'count': 3}");
    builder_add(&builder, "accessors",
                "{'bufferView': 2, 'byteOffset': 8, 'componentType': 5122, 'type': 'VEC2',"
                " 'count': 3, 'normalized': true}");
    builder_set(&builder, PRIMITIVE "/attributes/TEXCOORD_1", "2");
    const Scene scene = read_built(builder);
    assert_true(scene.meshes[0].vertices[0].uv[1].x == -1);
    assert_spans(scene, 1, v3(-300, 0, 0), v3(0, 7, 9));
}

TEST(sparse_values_replace_a_view_or_zeros)
{
    assert_spans(read_built(sample_sparse()), 1, v3(0, 0, 0), v3(1, 5, 0));
    Builder builder = sample_sparse();
    builder_set(&builder, "accessors/0/bufferView", "null");
    assert_spans(read_built(builder), 1, v3(0, 0, 0), v3(0, 5, 0));
}

TEST(a_primitive_keeps_only_the_vertices_that_it_uses)
{
    enum { VERTICES = 4096 };
    static float positions[VERTICES][3];
    for (int i = 0; i < VERTICES; i++)
        positions[i][0] = (float)i;
    const uint32_t indices[] = {4095, 16, 32, 32, 16, 2048};
    Builder builder = sample_triangle();
    builder_accessor(&builder, 5126, 3, positions, VERTICES);
    builder_accessor(&builder, 5125, 1, indices, LENGTH(indices));
    builder_set(&builder, PRIMITIVE, "{'attributes': {'POSITION': 2}, 'indices': 3}");
    Scene scene = read_built(builder);
    const Mesh *mesh = &scene.meshes[0];
    assert_int_equal(count_of(mesh->vertices), 4);
    for (size_t i = 0; i < LENGTH(indices); i++)
        assert_true(mesh->vertices[mesh->indices[i]].position.x == (float)indices[i]);
    scene_free(&scene);
}

TEST(compressed_geometry_is_unpacked)
{
    Scene scene = read_built(sample_meshopt());
    assert_point(scene.meshes[0].vertices[3].normal, v3(0, 0, 1), 0);
    assert_spans(scene, 1, v3(0, 0, 0), v3(2, 2, 0));
    scene = read_built(sample_draco());
    assert_int_equal(count_of(scene.meshes[0].indices), 6);
    assert_memory_equal(scene.meshes[0].vertices[3].color, ((uint16_t[]){2570, 5140, 7710, 65535}),
                        8);
    assert_spans(scene, 1, v3(0, 0, 0), v3(2, 2, 0));
}

TEST(instances_apply_before_their_node_and_share_its_mesh)
{
    Builder builder = sample_instanced();
    builder_set(&builder, "nodes/0/scale", "[-1, 1, 0]");
    builder_add(&builder, "materials", "{}");
    builder_add(&builder, "meshes/0/primitives",
                "{'attributes': {'POSITION': 0}, 'indices': 1, 'material': 0}");
    builder_add(&builder, "meshes/0/primitives", "{'attributes': {'POSITION': 0}, 'mode': 1}");
    const Scene scene = read_built(builder);
    assert_int_equal(count_of(scene.meshes), 1);
    assert_int_equal(count_of(scene.materials), 2);
    assert_int_equal(scene.skipped_objects, 3);
    assert_spans(scene, 6, v3(-12, -1, 0), v3(1, 2, 0));
}

TEST(a_long_chain_of_nodes_needs_no_stack)
{
    enum { DEPTH = 20000 };
    Builder builder = sample_triangle();
    for (int i = 1; i <= DEPTH; i++)
        builder_add(&builder, "nodes", "{'children': [%d], 'translation': [0, 0, 1]}", i - 1);
    builder_set(&builder, "scenes/0/nodes/0", "%d", DEPTH);
    builder_set(&builder, "nodes/0/translation", "[0, 0, %d]", 7 - DEPTH);
    assert_spans(read_built(builder), 1, v3(0, 0, 7), v3(1, 1, 7));
}

TEST(the_scene_is_the_default_one_or_the_one_asked_for)
{
    Builder builder = sample_triangle();
    builder_add(&builder, "nodes", "{'mesh': 0, 'translation': [0, 0, 3]}");
    builder_add(&builder, "scenes", "{'nodes': [1]}");
    builder_add(&builder, "scenes", "{}");
    builder_set(&builder, "scene", "1");
    const char *path = builder_save(&builder, "scenes.gltf");
    assert_spans(read_sound(path), 1, v3(0, 0, 3), v3(1, 1, 3));
    assert_spans(read_sound_with(path, (ReadOptions){.scene = 1}), 1, v3(0, 0, 0), v3(1, 1, 0));
    assert_unreadable_with(path, (ReadOptions){.scene = 4}, "there is no scene 4: the file has 3");
}

TEST(cameras_are_in_world_space_without_scale)
{
    Scene scene = read_built(sample_cameras());
    assert_int_equal(count_of(scene.cameras), 2);
    const Camera *lens = &scene.cameras[0], *flat = &scene.cameras[1];
    assert_point(lens->eye, v3(5, 0, 0), 0);
    assert_point(lens->forward, v3(-1, 0, 0), 0);
    assert_point(lens->up, v3(0, 1, 0), 0);
    assert_true(lens->fov == 1 && lens->near == 0.5f && isinf(lens->far));
    assert_point(flat->eye, v3(5, 2, 0), 0);
    assert_true(flat->fov == 0 && flat->half_height == 3 && flat->near == 0 && flat->far == 7);
    scene_free(&scene);
}

TEST(materials_have_their_factors_samplers_and_images)
{
    Builder builder = sample_textured();
    builder_add(&builder, "images", "{'uri': 'unused.png'}");
    Scene scene = read_built(builder);
    const Material *material = &scene.materials[0];
    assert_memory_equal(material->base_color, ((float[]){0.5f, 0.25f, 1, 0.75f}), 16);
    assert_true(material->metallic == 0.125f && material->roughness == 0.5f);
    assert_true(material->normal_scale == 2 && material->emissive[1] == 0.5f);
    assert_true(material->alpha_mode == ALPHA_MASK && material->alpha_cutoff == 0.25f);
    assert_true(material->double_sided && !material->unlit);

    const Map *map = &material->maps[MAP_BASE_COLOR];
    assert_true(map->sampler.wrap[0] == WRAP_CLAMP && map->sampler.wrap[1] == WRAP_MIRROR);
    assert_true(map->sampler.nearest && map->sampler.no_mipmaps && map->uv_set == 1);
    const float(*rows)[3] = map->uv_transform;
    assert_point(v3(rows[0][0], rows[0][1], rows[0][2]), v3(0, 3, 5), 1e-6f);
    assert_point(v3(rows[1][0], rows[1][1], rows[1][2]), v3(-2, 0, 6), 1e-6f);
    assert_true(material->maps[MAP_EMISSIVE].used && !material->maps[MAP_OCCLUSION].used);

    assert_int_equal(count_of(scene.images), 3);
    for (int i = 0; i < 3; i++) {
        const uint8_t *pixel = scene.images[i].pixels + 28;
        assert_true(scene.images[i].width == 4 && scene.images[i].height == 2);
        assert_point(v3(pixel[0], pixel[1], pixel[2]), v3(200, 100, 50), 3);
    }
    scene_free(&scene);
}

TEST(a_texture_that_cannot_be_had_leaves_the_factor_and_a_warning)
{
    const char *const cases[][2] = {
        {"gone.png", "gone.png: No such file"},
        {"folder", "folder: not a regular file"},
        {"folder/gpu.ktx2", "gpu.ktx2: "},
        {"half.png", "half.png: the image is damaged"},
        {"https://example.invalid/a.png", "a.png is not the path of a local file"},
    };
    scratch_text("folder/gpu.ktx2", "\xabKTX 20\xbb\r\n\x1a\n");
    const Bytes png = sample_png();
    scratch_file("half.png", png.data, png.size / 2);
    free(png.data);
    for (size_t i = 0; i < LENGTH(cases); i++) {
        Builder builder = sample_textured();
        builder_set(&builder, "images/0", "{'uri': '%s'}", cases[i][0]);
        builder_set(&builder, "materials/0/occlusionTexture", "{'index': 0}"); // a second use
        const char *path = builder_save(&builder, "textured.glb");
        assert_warned(path, cases[i][1]);
        Scene scene = read_sound(path);
        const Material *material = &scene.materials[0];
        assert_true(!material->maps[MAP_BASE_COLOR].used && material->base_color[0] == 0.5f);
        assert_true(material->maps[MAP_EMISSIVE].used && count_of(scene.images) == 2);
        scene_free(&scene);
    }
}

TEST(what_is_left_out_is_reported)
{
    const char *const cases[][3] = {
        {"extensionsRequired", "['KHR_materials_iridescence']", "KHR_materials_iridescence"},
        {"extensionsUsed", "['ACME_anything']", "ACME_anything"},
        {PRIMITIVE "/mode", "0", "points and lines are not drawn"},
        {"scenes", "[]", "there is nothing to draw"},
        {"cameras/0/perspective/yfov", "4", "node 1: its camera sees nothing"},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        Builder builder = sample_cameras();
        builder_set(&builder, cases[i][0], "%s", cases[i][1]);
        assert_warned(builder_save(&builder, "warned.glb"), cases[i][2]);
    }
    Builder builder = sample_triangle();
    builder_add(&builder, "extensionsUsed", "'KHR_materials_iridescence'");
    builder_add(&builder, "extensionsRequired", "'KHR_materials_iridescence'");
    assert_warned(builder_save(&builder, "twice.glb"), "KHR_materials_iridescence");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_triangle_gets_the_defaults),
        cmocka_unit_test(files_open_however_they_are_saved),
        cmocka_unit_test(strips_and_fans_keep_their_winding),
        cmocka_unit_test(interleaved_integers_are_scaled_only_if_normalized),
        cmocka_unit_test(sparse_values_replace_a_view_or_zeros),
        cmocka_unit_test(a_primitive_keeps_only_the_vertices_that_it_uses),
        cmocka_unit_test(compressed_geometry_is_unpacked),
        cmocka_unit_test(instances_apply_before_their_node_and_share_its_mesh),
        cmocka_unit_test(a_long_chain_of_nodes_needs_no_stack),
        cmocka_unit_test(the_scene_is_the_default_one_or_the_one_asked_for),
        cmocka_unit_test(cameras_are_in_world_space_without_scale),
        cmocka_unit_test(materials_have_their_factors_samplers_and_images),
        cmocka_unit_test(a_texture_that_cannot_be_had_leaves_the_factor_and_a_warning),
        cmocka_unit_test(what_is_left_out_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
