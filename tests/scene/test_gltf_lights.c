// KHR_lights_punctual, the KHR_materials extensions, and the image of --environment.
#include "app/scene/environment.h"
#include "app/scene/scatter.h"
#include "support/gltf_samples.h"
#include "support/reader_checks.h"
#include "support/test.h"

#include <string.h>

static uint32_t add_light(Builder *builder, const char *parent, const char *light, const char *node)
{
    const uint32_t index =
        builder_add(builder, "extensions/KHR_lights_punctual/lights", "%s", light);
    const uint32_t added =
        builder_add(builder, "nodes", "{%s, 'extensions': {'KHR_lights_punctual': {'light': %u}}}",
                    node, index);
    if (parent)
        builder_add(builder, parent, "%u", added);
    return added;
}

static Builder with_lights(Builder builder)
{
    builder_set(&builder, "extensions/KHR_lights_punctual/lights", "[]");
    return builder;
}

TEST(lights_stand_at_their_nodes_and_the_first_directional_one_is_the_sun)
{
    Builder builder = with_lights(sample_triangle());
    const char *roots = "scenes/0/nodes",
               *facing_down = "'rotation': [-0.70710678, 0, 0, 0.70710678]";
    add_light(&builder, roots,
              "{'type': 'point', 'color': [1, 0.5, 0], 'intensity': 8, 'range': 3}",
              "'translation': [1, 2, 3], 'scale': [9, 9, 9]");
    add_light(&builder, roots, "{'type': 'spot', 'spot': {'innerConeAngle': 0.25}}", facing_down);
    add_light(&builder, roots, "{'type': 'directional', 'intensity': 2}", facing_down);
    add_light(&builder, roots, "{'type': 'directional'}", "'name': 'second'");
    add_light(&builder, NULL, "{'type': 'point'}", "'name': 'in no scene'");
    Scene scene = read_built(builder);
    assert_int_equal(count_of(scene.lights), 3);
    const Light *lights = scene.lights;
    assert_point(lights[0].position, v3(1, 2, 3), 0);
    assert_point(lights[0].intensity, v3(8, 4, 0), 0);
    assert_true(lights[0].kind == LIGHT_POINT && lights[0].range == 3);
    assert_point(lights[1].direction, v3(0, -1, 0), 1e-6f);
    assert_true(lights[1].kind == LIGHT_SPOT && lights[1].range == 0);
    assert_true(lights[1].inner_angle == 0.25f && lights[1].outer_angle == GLM_PI_4f);
    assert_point(scene.weather.sun, v3(0, 1, 0), 1e-6f);
    assert_point(scene.weather.sunlight, v3(2, 2, 2), 0);
    assert_int_equal(lights[2].kind, LIGHT_DIRECTIONAL);

    Error error;
    assert_ok(scene_scatter(&scene, 5, &error), error);
    assert_int_equal(count_of(scene.lights), 5 * 2 + 1);
    assert_point(scene.lights[8].position,
                 transform_point(&scene.objects[4].transform, v3(1, 2, 3)), 1e-5f);
    scene_free(&scene);
}

TEST(a_light_under_an_animated_node_moves_with_or_without_a_mesh_there)
{
    for (uint32_t has_mesh = 0; has_mesh < 2; has_mesh++) {
        Builder builder = with_lights(sample_spinning());
        builder_set(&builder, "nodes/0", "{'children': []}");
        add_light(&builder, "nodes/0/children", "{'type': 'point'}", "'translation': [3, 0, 0]");
        builder_add(&builder, has_mesh ? "nodes/0/children" : "scenes/0/nodes", "%u",
                    builder_add(&builder, "nodes",
                                "{'mesh': 0, 'translation': [0, 5, 0], 'scale': [2, 2, 2]}"));
        Scene scene = read_built(builder);
        assert_int_equal(count_of(scene.movers), 1);
        assert_true(scene.lights[0].follows_object &&
                    scene.lights[0].object == scene.movers[0].object);
        const Transform turned = mover_transform(&scene, &scene.movers[0], AT_SECONDS(1));
        assert_point(transform_point(&turned, scene.lights[0].position), v3(0, 3, 0), 1e-5f);
        scene_free(&scene);
    }
}

TEST(lights_that_blender_converted_to_lumens_are_as_bright_as_it_shows_them)
{
    const struct {
        const char *generator, *light;
        float lux;
    } cases[] = {
        {"Khronos glTF Blender I/O v4.2.57", "{'type': 'directional', 'intensity': 2049}", 3},
        {"Khronos glTF Blender I/O v4.2.57", "{'type': 'directional', 'intensity': 3}", 3},
        {"another", "{'type': 'directional', 'intensity': 2049}", 2049}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        Builder builder = with_lights(sample_triangle());
        builder_set(&builder, "asset/generator", "'%s'", cases[i].generator);
        add_light(&builder, "scenes/0/nodes", cases[i].light, "'name': 'sun'");
        Scene scene = read_built(builder);
        assert_point(scene.weather.sunlight, glms_vec3_fill(cases[i].lux), 1e-5f);
        scene_free(&scene);
    }
}

TEST(a_light_that_is_not_there_or_of_no_known_type_is_refused)
{
    Builder builder = sample_triangle();
    builder_set(&builder, "nodes/0/extensions/KHR_lights_punctual/light", "0");
    assert_unreadable(builder_save(&builder, "missing.glb"), "node 0");
    builder = with_lights(sample_triangle());
    add_light(&builder, "scenes/0/nodes", "{'type': 'area'}", "'name': 'lamp'");
    assert_unreadable(builder_save(&builder, "area.glb"), "light 0");
}

TEST(the_material_extensions_are_read_with_their_maps)
{
    Builder builder = sample_textured();
    const char *const extensions[][2] = {
        {"emissive_strength", "{'emissiveStrength': 8}"},
        {"ior", "{'ior': 1.25}"},
        {"specular", "{'specularFactor': 0.5, 'specularColorFactor': [1, 2, 3], "
                     "'specularTexture': {'index': 0}, 'specularColorTexture': {'index': 0}}"},
        {"transmission", "{'transmissionFactor': 0.75, 'transmissionTexture': {'index': 0}}"},
        {"volume", "{'thicknessFactor': 2, 'attenuationDistance': 4, "
                   "'attenuationColor': [1, 0.5, 0], 'thicknessTexture': {'index': 0}}"},
        {"clearcoat",
         "{'clearcoatFactor': 1, 'clearcoatRoughnessFactor': 0.25, "
         "'clearcoatTexture': {'index': 0}, 'clearcoatRoughnessTexture': {'index': 0}, "
         "'clearcoatNormalTexture': {'index': 1, 'scale': 3}}"},
        {"sheen", "{'sheenColorFactor': [0, 0.25, 1], 'sheenRoughnessFactor': 0.5, "
                  "'sheenColorTexture': {'index': 0}, 'sheenRoughnessTexture': {'index': 0}}"}};
    builder_set(&builder, "materials/0/emissiveFactor", "[1, 0.5, 0]");
    for (size_t i = 0; i < LENGTH(extensions); i++) {
        char *path = format_text("materials/0/extensions/KHR_materials_%s", extensions[i][0]);
        builder_set(&builder, path, "%s", extensions[i][1]);
        free(path);
    }
    Scene scene = read_built(builder);
    const Material *m = &scene.materials[0];
    assert_true(m->emissive[0] == 8 && m->emissive[1] == 4 && m->ior == 1.25f);
    assert_true(m->specular == 0.5f && m->specular_color[2] == 3);
    assert_true(m->transmission == 0.75f && m->thickness == 2 && material_is_blended(m));
    assert_true(m->attenuation_distance == 4 && m->attenuation_color[1] == 0.5f);
    assert_true(m->clearcoat == 1 && m->clearcoat_roughness == 0.25f);
    assert_true(m->clearcoat_normal_scale == 3);
    assert_true(m->sheen_color[1] == 0.25f && m->sheen_roughness == 0.5f);
    for (MapKind kind = MAP_TRANSMISSION; kind < MAP_KINDS; kind++)
        assert_true(m->maps[kind].used);
    scene_free(&scene);
}

TEST(specular_glossiness_keeps_its_reflectance_and_its_gloss)
{
    const char *const path = "materials/0/extensions/KHR_materials_pbrSpecularGlossiness";
    for (int mapped = 0; mapped < 2; mapped++) {
        Builder builder = sample_textured();
        builder_set(&builder, "materials/0/pbrMetallicRoughness", "{}");
        builder_set(&builder, path,
                    "{'diffuseFactor': [0, 0.25, 0, 1], 'specularFactor': [1, 0.5, 0], "
                    "'glossinessFactor': 0.75, 'specularGlossinessTexture': %s}",
                    mapped ? "{'index': 0}" : "null");
        Scene scene = read_built(builder);
        const Material *m = &scene.materials[0];
        assert_true(m->base_color[1] == 0.25f && m->metallic == 0);
        assert_true(m->ior == 0 && m->specular == 1 && m->specular_color[1] == 0.5f);
        assert_true(m->roughness == (mapped ? 1 : 0.25f));
        if (mapped) {
            assert_int_equal(scene.images[m->maps[MAP_SPECULAR_COLOR].image].pixels[1], 100);
            assert_int_equal(scene.images[m->maps[MAP_METALLIC_ROUGHNESS].image].pixels[1], 64);
        }
        scene_free(&scene);
    }
}

// Eight pixels across, in runs: 1, 0.5, 0.25 in the top row, and 8, 0, 0 below it.
static const char HDR[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 8\n"
                          "\2\2\0\10\x88\x80\x88\x40\x88\x20\x88\x81"
                          "\2\2\0\10\x88\x80\x88\0\x88\0\x88\x84";

static void assert_no_environment(const char *path, const char *cause)
{
    Error error;
    assert_false(environment_read(path, &(Panorama){0}, &error));
    assert_contains(error.text, path);
    assert_contains(error.text, cause);
}

TEST(an_environment_is_read_whole_or_refused_with_the_cause)
{
    Panorama panorama;
    Error error;
    assert_ok(environment_read(scratch_file("sky.hdr", HDR, sizeof HDR - 1), &panorama, &error),
              error);
    assert_true(panorama.width == 8 && panorama.height == 2);
    assert_true(panorama.pixels[0] == 1 && panorama.pixels[2] == 0.25f && panorama.pixels[24] == 8);
    free(panorama.pixels);

    for (size_t size = 0; size < sizeof HDR - 1; size++)
        assert_no_environment(scratch_file("cut.hdr", HDR, size),
                              size > strlen(HDR) ? "ends before" : "");
    const char *const cases[][2] = {{"-Y 90000 +X 180000", "the limit is 16384x8192"},
                                    {"-Y 8192 +X 16384", "ends before"},
                                    {"-Y -2 +X 8", "header"},
                                    {"+X 8 -Y 2", "header"}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        char *text = format_text("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n%s\n", cases[i][0]);
        assert_no_environment(scratch_text("bad.hdr", text), cases[i][1]);
        free(text);
    }
    assert_no_environment(scratch_text("other.hdr", "\x89PNG"), "not a Radiance");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lights_stand_at_their_nodes_and_the_first_directional_one_is_the_sun),
        cmocka_unit_test(a_light_under_an_animated_node_moves_with_or_without_a_mesh_there),
        cmocka_unit_test(lights_that_blender_converted_to_lumens_are_as_bright_as_it_shows_them),
        cmocka_unit_test(a_light_that_is_not_there_or_of_no_known_type_is_refused),
        cmocka_unit_test(the_material_extensions_are_read_with_their_maps),
        cmocka_unit_test(specular_glossiness_keeps_its_reflectance_and_its_gloss),
        cmocka_unit_test(an_environment_is_read_whole_or_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
