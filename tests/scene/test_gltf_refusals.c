// Malformed, oversized and damaged glTF files.
#include <string.h>

#include "base/random.h"
#include "support/gltf_samples.h"
#include "support/reader_checks.h"
#include "support/test.h"

#define PRIMITIVE "meshes/0/primitives/0"
#define INSTANCING "nodes/0/extensions/EXT_mesh_gpu_instancing/attributes"
#define MESHOPT "bufferViews/0/extensions/EXT_meshopt_compression"
#define ZEROS(type, count) "{'componentType': 5126, 'type': '" type "', 'count': " #count "}"

// A valid sample with one value changed.
static const struct {
    Builder (*sample)(void);
    const char *path, *value, *cause;
} faults[] = {
    {sample_triangle, "asset/version", "'1.0'", "glTF 1.0 is not supported"},
    {sample_triangle, "asset/minVersion", "'2.1'", "it needs glTF 2.1"},
    {sample_triangle, "asset", "{}", "it is not glTF 2.0"},
    {sample_triangle, "extensionsRequired", "['ACME_a\\nb']", "requires the extension ACME_a?b"},
    {sample_triangle, "buffers/0/uri", "'gone.bin'", "gone.bin: No such file"},
    {sample_triangle, "buffers/0/uri", "'.'", "not a regular file"},
    {sample_triangle, "buffers/0/uri", "'https://example.invalid/a'", "not the path of a local"},
    {sample_triangle, "buffers/0/uri", "'a%00b'", "not the path of a local file"},
    {sample_triangle, "buffers/0/uri", "'data:;base64,@@'", "not valid base64"},
    {sample_triangle, "buffers/0/byteLength", "1e12", "buffer 0: it is cut short"},
    {sample_triangle, "bufferViews/1/byteLength", "9", "buffer view 1: it is out of range"},
    {sample_triangle, "bufferViews/0/byteStride", "4", "overlap"},
    {sample_triangle, "accessors/0/count", "4", "accessor 0: it is out of range"},
    {sample_triangle, "accessors/0/count", "2", "index 2 is out of range: there are 2 vertices"},
    {sample_triangle, "accessors/0/count", "4294967299", "past the limit"},
    {sample_triangle, "accessors/0/byteOffset", "-4", "not a whole number"},
    {sample_triangle, "accessors/0/type", "'VEC2'", "wrong type for POSITION"},
    {sample_triangle, "accessors/0/componentType", "5124", "no component type"},
    {sample_triangle, "accessors/1/componentType", "5122", "not unsigned"},
    {sample_triangle, "accessors/1",
     "{'componentType': 5125, 'type': 'SCALAR', 'count': 2000000000}", "limit of 268435456"},
    {sample_triangle, "accessors/1",
     "{'componentType': 5125, 'type': 'SCALAR', 'count': 600000000}", "for a file of its size"},
    {sample_triangle, PRIMITIVE "/indices", "7", "indices 7 is out of range"},
    {sample_triangle, PRIMITIVE "/material", "0", "material 0 is out of range"},
    {sample_triangle, PRIMITIVE "/mode", "7", "no primitive mode"},
    {sample_triangle, "nodes/0/mesh", "'0'", "node 0: \"mesh\" is not a whole number"},
    {sample_triangle, "nodes/0/children", "[0]", "cycle"},
    {sample_triangle, "nodes/0/scale", "[1, 1]", "has 2 numbers, not 3"},
    {sample_triangle, "nodes/0/scale", "[1, 1, 1e39]", "node 0: \"scale\" holds something"},
    {sample_triangle, "nodes", "{}", "\"nodes\" is not an array"},
    {sample_triangle, "scenes/0/nodes", "[1]", "node 1 is out of range"},
    {sample_cameras, "nodes/2/children", "[1]", "cycle"},
    {sample_cameras, "nodes/0/children", "[2]", "node 2 has a parent already"},
    {sample_cameras, "nodes/2/scale", "[3e38, 1, 1]", "node 2: its transform is not finite"},
    {sample_instanced, "accessors/2/count", "2", "different counts"},
    {sample_instanced, "nodes/0/scale", "[3e38, 1, 1]", "instance 1 is not finite"},
    {sample_sparse, "nodes/0/scale", "[1, 1e38, 1]", "the place of its vertices is not finite"},
    {sample_sparse, "accessors/0/count", "2", "sparse index 2 is out of range"},
    {sample_sparse, "accessors/0/sparse/count", "2", "accessor 0: it is out of range"},
    {sample_meshopt, MESHOPT "/byteStride", "7", "do not fit together"},
    {sample_meshopt, MESHOPT "/byteLength", "20", "meshopt data is damaged"},
    {sample_meshopt, MESHOPT "/count", "1e15", "for a file of its size"},
    {sample_meshopt, "bufferViews/0/extensions", "{}", "buffer 1 is missing"},
    {sample_draco, "bufferViews/0/byteLength", "30", "Draco data is damaged"},
    {sample_draco, PRIMITIVE "/extensions/KHR_draco_mesh_compression/attributes/POSITION", "9",
     "lacks attribute 9"},
    {sample_textured, "accessors/2/count", "2", "accessor 2 has 2 elements for 3 vertices"},
    {sample_textured, "textures/1/source", "3", "texture 1: source 3 is out of range"},
    {sample_skinned, "skins/0/joints", "[1]", "joint 1 is out of range"},
    {sample_skinned, "accessors/6/count", "1", "1 inverse bind matrices for 2 joints"},
    {sample_skinned, "accessors/3/count", "5", "5 values for 2 times"},
    {sample_morphed, "accessors/3/count", "3", "1 weights for 2 morph targets"},
};

TEST(each_fault_is_refused_by_its_cause)
{
    for (size_t i = 0; i < LENGTH(faults); i++) {
        Builder builder = faults[i].sample();
        builder_set(&builder, faults[i].path, "%s", faults[i].value);
        assert_unreadable(builder_save(&builder, "fault.glb"), faults[i].cause);
    }
}

TEST(what_is_no_scene_is_refused)
{
    assert_unreadable(scratch_path("gone.glb"), "No such file");
    assert_unreadable(scratch_text("empty.gltf", ""), "empty");
    assert_unreadable(scratch_text("notes.txt", "hello"), "the format is not one of");
    assert_unreadable(scratch_text("comma.gltf", "{\n\"asset\": ,}"), "line 2");
    assert_unreadable(scratch_file("wide.gltf", "\xff\xfe{\0}\0", 6), "UTF-16");
    assert_unreadable(scratch_file("old.glb", "glTF\1\0\0\0\14\0\0\0", 12), "glTF 1.0");
    static char nested[10000];
    memset(nested, '[', sizeof nested);
    assert_unreadable(scratch_file("nested.gltf", nested, sizeof nested), "depth");
}

TEST(a_file_cut_anywhere_is_refused)
{
    for (int text = 0; text < 2; text++) {
        Builder builder = sample_triangle();
        const char *name = text ? "cut.gltf" : "cut.glb";
        Bytes file;
        Error error;
        assert_ok(os_read_file(builder_save(&builder, name), 1 << 20, &file, &error), error);
        for (size_t size = 4; size < file.size; size += 3)
            assert_unreadable(scratch_file(name, file.data, size), "cut short");
        free(file.data);
    }
}

TEST(numbers_in_buffers_must_be_finite)
{
    Builder builder = sample_triangle();
    builder_floats(&builder, 3, 0, 0, 0, 1, NAN, 0, 0, 1, 0);
    builder_set(&builder, PRIMITIVE "/attributes/POSITION", "2");
    assert_unreadable(builder_save(&builder, "nan.glb"), "accessor 2 holds a position that is not");

    builder = sample_spinning();
    builder_floats(&builder, 1, 0, 2, 1);
    builder_set(&builder, "animations/0/samplers/0/input", "4");
    assert_unreadable(builder_save(&builder, "backwards.glb"), "its times run backwards");
}

TEST(small_files_cannot_multiply_past_the_limits)
{
    Builder builder = sample_triangle();
    builder_add(&builder, "accessors", ZEROS("VEC3", 20000000));
    builder_set(&builder, INSTANCING, "{'TRANSLATION': 2}");
    builder_add(&builder, "meshes/0/primitives", "{'attributes': {'POSITION': 0}}");
    assert_unreadable(builder_save(&builder, "instances.glb"), "limit of 33554432 objects");

    // Every channel reads the same long run of keys.
    builder = sample_spinning();
    builder_add(&builder, "accessors", ZEROS("SCALAR", 1000000));
    builder_add(&builder, "accessors", ZEROS("VEC4", 1000000));
    builder_set(&builder, "animations/0/samplers/0", "{'input': 4, 'output': 5}");
    for (int i = 0; i < 200; i++)
        builder_add(&builder, "animations/0/channels",
                    "{'sampler': 0, 'target': {'node': 0, 'path': 'rotation'}}");
    assert_unreadable(builder_save(&builder, "keys.glb"), "limit of 134217728 keys");

    // The start of a Draco stream with 2^28 vertices and faces.
    builder = sample_draco();
    memcpy(builder.binary + 12,
           (uint8_t[]){128, 128, 128, 128, 1, 128, 128, 128, 128, 1, 0, 128, 128, 128, 128, 1, 0},
           17);
    assert_unreadable(builder_save(&builder, "faces.glb"), "far larger than its accessors declare");

    builder = sample_textured();
    const Bytes png = sample_png();
    png.data[17] = png.data[21] = 1;
    builder_set(&builder, "images/0/bufferView", "%u", builder_view(&builder, png.data, png.size));
    free(png.data);
    assert_unreadable(builder_save(&builder, "huge.glb"), "image 0: 65540x65538 pixels is past");
}

TEST(damaged_images_and_streams_do_no_harm)
{
    Builder (*const samples[])(void) = {sample_textured, sample_meshopt, sample_draco};
    Random random = {1};
    uint32_t opened = 0, trials = 300;
    for (uint32_t trial = 0; trial < trials; trial++) {
        Builder builder = samples[trial % LENGTH(samples)]();
        const uint32_t place = random_below(&random, count_of(builder.binary));
        builder.binary[place] ^= (uint8_t)(1u << random_below(&random, 8));
        opened += assert_survives(builder_save(&builder, "damaged.glb"));
    }
    assert_in_range(opened, 1, trials - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_fault_is_refused_by_its_cause),
        cmocka_unit_test(what_is_no_scene_is_refused),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(numbers_in_buffers_must_be_finite),
        cmocka_unit_test(small_files_cannot_multiply_past_the_limits),
        cmocka_unit_test(damaged_images_and_streams_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
