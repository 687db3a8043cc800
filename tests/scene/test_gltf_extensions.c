// Compression, visibility, tangents, and scenes that lie far from zero.
#include <meshoptimizer.h>
#include <string.h>

#include "app/scene/read/gltf/meshopt.h"
#include "base/random.h"
#include "support/gltf_meshopt.h"
#include "support/gltf_samples.h"
#include "support/reader_checks.h"
#include "support/test.h"

// Each byte position wanders by steps of its own size, so that every bit length is used.
static uint8_t *wandering_bytes(Random *random, size_t count, size_t stride)
{
    uint8_t *bytes = allocate(count, stride);
    for (size_t byte = 0; byte < stride; byte++) {
        const uint32_t step = 1u << random_below(random, 9);
        uint32_t value = random_below(random, 256);
        for (size_t i = 0; i < count; i++) {
            value += random_below(random, step) - step / 2;
            bytes[i * stride + byte] = (uint8_t)value;
        }
    }
    return bytes;
}

static void assert_unpacks(const uint8_t *stream, size_t size, const uint8_t *bytes, size_t count,
                           size_t stride)
{
    uint8_t *unpacked = allocate(count, stride);
    assert_true(meshopt_unpack_attributes(unpacked, count, stride, stream, size));
    assert_memory_equal(unpacked, bytes, count * stride);
    assert_false(meshopt_unpack_attributes(unpacked, count, stride, stream, size - 1));
    free(unpacked);
}

TEST(both_versions_of_the_attribute_codec_give_back_every_byte)
{
    meshopt_encodeVertexVersion(0);
    Random random = {1};
    for (uint64_t trial = 0; trial < 200; trial++) {
        const size_t stride = 4 * (size_t)(1 + random_below(&random, trial % 4 ? 6 : 64));
        const size_t count = 1 + random_below(&random, 600);
        uint8_t *bytes = wandering_bytes(&random, count, stride);
        const size_t room = meshopt_encodeVertexBufferBound(count, stride);
        uint8_t *old = allocate(room, 1), *new = pack_attributes(bytes, count, stride, trial);
        assert_unpacks(old, meshopt_encodeVertexBuffer(old, room, bytes, count, stride), bytes,
                       count, stride);
        assert_unpacks(new, count_of(new), bytes, count, stride);
        free(bytes);
        free(old);
        arrfree(new);
    }
}

TEST(the_colour_filter_takes_its_precision_from_the_alpha)
{
    uint8_t bytes[] = {110, 80, (uint8_t)-10, 255, 10, (uint8_t)-5, 0, 8 | 2}; // 8 bits, then 4
    meshopt_unfilter_colors(bytes, 2, 4);
    assert_memory_equal(bytes, ((uint8_t[]){200, 100, 40, 255, 85, 170, 255, 68}), sizeof bytes);
    uint16_t shorts[] = {2047, 1024, (uint16_t)-1024, 4095}; // 12 bits
    meshopt_unfilter_colors(shorts, 1, 8);
    assert_memory_equal(shorts, ((uint16_t[]){65535, 16372, 32759, 65535}), sizeof shorts);

    Scene scene = read_built(sample_meshopt_1());
    assert_scene_bounds(&scene, v3(0, 0, 0), v3(2, 2, 0));
    assert_memory_equal(scene.meshes[0].vertices[3].color,
                        ((uint16_t[]){200 * 257, 100 * 257, 40 * 257, COLOR_ONE}), 8);
    scene_free(&scene);
}

TEST(a_hidden_node_hides_all_below_it_but_not_its_cameras)
{
    Builder builder = sample_cameras();
    builder_set(&builder, "nodes/1/extensions/KHR_node_visibility/visible", "false");
    builder_set(&builder, "nodes/2/extensions/KHR_node_visibility/visible", "true");
    builder_set(&builder, "nodes/0/extensions/KHR_node_visibility", "{}");
    builder_set(&builder, "nodes/1/mesh", "0");
    builder_set(&builder, "nodes/2/mesh", "0");
    Scene scene = read_built(builder);
    assert_int_equal(count_of(scene.objects), 1);
    assert_int_equal(count_of(scene.cameras), 2);
    scene_free(&scene);
}

TEST(cameras_keep_their_aspect)
{
    Builder builder = sample_cameras();
    builder_set(&builder, "cameras/0/perspective/aspectRatio", "2.5");
    Scene scene = read_built(builder);
    assert_true(scene.cameras[0].aspect == 2.5f && scene.cameras[1].aspect == 3);
    scene_free(&scene);
    scene = read_built(sample_cameras());
    assert_true(scene.cameras[0].aspect == 0);
    scene_free(&scene);
}

TEST(tangents_count_only_beside_normals)
{
    for (int with_normals = 0; with_normals < 2; with_normals++) {
        Builder builder = sample_triangle();
        builder_set(&builder, "meshes/0/primitives/0/attributes/TANGENT", "%u",
                    builder_floats(&builder, 4, 0, 2, 0, -1, 1, 0, 0, 1, 0, 0, 0, 1));
        if (with_normals)
            builder_set(&builder, "meshes/0/primitives/0/attributes/NORMAL", "%u",
                        builder_floats(&builder, 3, 0, 0, 1, 0, 0, 1, 0, 0, 1));
        Scene scene = read_built(builder);
        const int16_t one = with_normals ? TANGENT_ONE : 0;
        const int16_t expected[3][4] = {{0, one, 0, (int16_t)-one}, {one, 0, 0, one}, {0}};
        for (int i = 0; i < 3; i++)
            assert_memory_equal(scene.meshes[0].vertices[i].tangent, expected[i],
                                sizeof expected[i]);
        scene_free(&scene);
    }
}

static void assert_file_point(const Scene *scene, vec3s point, const double expected[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (!(fabs(scene->origin[axis] + (double)point.raw[axis] - expected[axis]) < 1e-4))
            stop_test("%.4f is not %.4f", scene->origin[axis] + (double)point.raw[axis],
                      expected[axis]);
}

TEST(nodes_on_the_earth_keep_millimetres)
{
    const char *const roots[] = {
        "'translation': [4200000.123, 4700000.456, -900000.789], 'rotation': [0, 0, 1, 0]",
        "'matrix': [-1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 4200000.123, 4700000.456, -900000.789, "
        "1]"};
    for (size_t i = 0; i < LENGTH(roots); i++) {
        Builder builder = sample_triangle();
        builder_set(&builder, "nodes/0/translation", "[0.001, 0.002, 0.003]");
        builder_add(&builder, "cameras", "{'perspective': {'yfov': 1, 'znear': 1}}");
        builder_add(&builder, "nodes", "{'mesh': 0, 'camera': 0, 'translation': [0, 0, 5]}");
        builder_add(&builder, "nodes", "{'children': [0, 1], %s}", roots[i]);
        builder_add(&builder, "nodes", "{'mesh': 0}"); // a stray one, at the centre of the Earth
        builder_set(&builder, "scenes/0/nodes", "[2, 3]");
        Scene scene = read_built(builder);
        assert_file_point(&scene, transform_point(&scene.objects[0].transform, v3(0, 0, 0)),
                          (double[]){4200000.122, 4700000.454, -900000.786});
        assert_file_point(&scene, scene.cameras[0].eye,
                          (double[]){4200000.123, 4700000.456, -899995.789});
        scene_free(&scene);
    }

    Scene scene = read_built(sample_pointed());
    assert_file_point(&scene, transform_point(&scene.objects[0].transform, v3(0, 0, 0)),
                      (double[]){4200000.5, 4700000.25, -900000.75});
    scene_free(&scene);
}

TEST(a_scene_that_is_near_zero_for_its_size_has_no_origin)
{
    const char *const nodes[] = {"{'mesh': 0, 'translation': [3000, 0, 0]}",
                                 "{'mesh': 0, 'translation': [9e4, 0, 0], 'scale': [1e5, 1, 1]}"};
    for (size_t i = 0; i < LENGTH(nodes); i++) {
        Builder builder = sample_triangle();
        builder_set(&builder, "nodes/0", "%s", nodes[i]);
        Scene scene = read_built(builder);
        assert_memory_equal(scene.origin, (double[3]){0}, sizeof scene.origin);
        scene_free(&scene);
    }
}

TEST(a_tileset_is_refused_by_name)
{
    assert_unreadable(scratch_text("tileset.json", "{\"asset\": {\"version\": \"1.1\"},"
                                                   " \"geometricError\": 9, \"root\": {}}"),
                      "3D Tiles");
    const char *const tiles[] = {"b3dm", "i3dm", "pnts", "cmpt"};
    for (size_t i = 0; i < LENGTH(tiles); i++) {
        char name[16], header[28] = {[4] = 1};
        snprintf(name, sizeof name, "tile.%s", tiles[i]);
        memcpy(header, tiles[i], 4);
        assert_unreadable(scratch_file(name, header, sizeof header), "3D Tiles");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_versions_of_the_attribute_codec_give_back_every_byte),
        cmocka_unit_test(the_colour_filter_takes_its_precision_from_the_alpha),
        cmocka_unit_test(a_hidden_node_hides_all_below_it_but_not_its_cameras),
        cmocka_unit_test(cameras_keep_their_aspect),
        cmocka_unit_test(tangents_count_only_beside_normals),
        cmocka_unit_test(nodes_on_the_earth_keep_millimetres),
        cmocka_unit_test(a_scene_that_is_near_zero_for_its_size_has_no_origin),
        cmocka_unit_test(a_tileset_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
