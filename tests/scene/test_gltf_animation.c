// Baked clips against the poses that glTF's formulas give.
#include "lib/scene/pose.h"
#include "support/gltf_samples.h"
#include "support/reader_checks.h"
#include "support/test.h"

// Where a vertex of a mover's object is in the world.
static vec3s vertex_at(const Scene *scene, uint32_t mover_index, uint32_t vertex, double seconds)
{
    const Mover *mover = &scene->movers[mover_index];
    const Clip *clip = &scene->clips[mover->clip];
    const float key = clip_key_at(clip, seconds);
    vec3s *positions =
        pose_positions(&scene->meshes[scene->objects[mover->object].mesh], clip, key);
    const Transform transform = mover_transform(scene, mover, key);
    const vec3s point = transform_point(&transform, positions[vertex]);
    free(positions);
    return point;
}

TEST(a_rotation_stays_on_its_circle_between_keys)
{
    Builder builder = sample_spinning();
    builder_floats(&builder, 4, 0, 0, 0, 1, 0, 0, -sqrtf(0.5f), -sqrtf(0.5f), 0, 0, 1, 0);
    builder_set(&builder, "animations/0/samplers/0/output", "4"); // the same turns, one negated
    Scene scene = read_built(builder);
    for (int step = 0; step < 200; step++) {
        const float angle = GLM_PIf * (float)step / 200;
        assert_point(vertex_at(&scene, 0, 1, step / 100.0), v3(cosf(angle), sinf(angle), 0),
                     0.003f);
    }
    assert_in_range(count_of(scene.clips[0].times), 9, 65);
    scene_free(&scene);
}

TEST(a_straight_path_needs_no_more_keys_and_holds_its_ends)
{
    Builder builder = sample_spinning();
    builder_floats(&builder, 1, 1, 3);
    builder_floats(&builder, 3, 0, 0, 4, 0, 0, 8);
    builder_set(&builder, "animations/0/samplers/0", "{'input': 4, 'output': 5}");
    builder_set(&builder, "animations/0/channels/0/target/path", "'translation'");
    Scene scene = read_built(builder);
    assert_int_equal(count_of(scene.clips[0].times), 3);
    assert_point(vertex_at(&scene, 0, 0, 0.5), v3(0, 0, 4), 0);
    assert_point(vertex_at(&scene, 0, 0, 2 + 3), v3(0, 0, 6), 1e-6f);
    assert_scene_bounds(&scene, v3(0, 0, 0), v3(1, 1, 0)); // at rest
    scene_free(&scene);
}

TEST(what_hangs_from_a_moving_node_shares_its_clip)
{
    Builder builder = sample_spinning();
    builder_set(&builder, "nodes/0/children", "[1]");
    builder_floats(&builder, 3, 0, 0, 0, 1, 0, 0);
    builder_add(&builder, "nodes",
                "{'mesh': 0, 'translation': [5, 0, 0],"
                " 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 4}}}}");
    builder_add(&builder, "nodes", "{'children': [0], 'translation': [0, 0, 2]}");
    builder_set(&builder, "scenes/0/nodes", "[2]");
    Scene scene = read_built(builder);
    assert_int_equal(count_of(scene.clips), 1);
    assert_int_equal(count_of(scene.movers), 3);
    assert_point(vertex_at(&scene, 2, 0, 1), v3(0, 6, 2), 1e-5f);
    scene_free(&scene);
}

TEST(a_skin_follows_its_joints_along_a_spline_and_ignores_its_node)
{
    Builder builder = sample_skinned();
    builder_set(&builder, "nodes/0/translation", "[100, 0, 0]");
    builder_set(&builder, "nodes/1/translation", "[0, 0, 3]");
    Scene scene = read_built(builder);
    assert_scene_bounds(&scene, v3(0, 0, 3), v3(1, 1, 3));
    for (int step = 0; step < 50; step++) {
        const float t = (float)step / 50;
        assert_point(vertex_at(&scene, 0, 2, (double)t), v3(0, 1 + 4 * t * t * (3 - 2 * t), 3),
                     0.004f);
        assert_point(vertex_at(&scene, 0, 1, (double)t), v3(1, 0, 3), 0);
    }
    scene_free(&scene);
}

TEST(spline_tangents_are_scaled_by_the_span)
{
    Builder builder = sample_skinned();
    builder_floats(&builder, 1, 0, 2);
    builder_floats(&builder, 3, 9, 9, 9, 0, 1, 0, 4, 0, 0, 0, 0, 8, 0, 1, 0, 9, 9, 9);
    builder_set(&builder, "animations/0/samplers/0/input", "7");
    builder_set(&builder, "animations/0/samplers/0/output", "8");
    Scene scene = read_built(builder);
    assert_point(vertex_at(&scene, 0, 2, 1), v3(1, 1, -2), 1e-5f);
    scene_free(&scene);
}

TEST(a_skin_bends_only_for_nodes_that_name_it_and_needs_no_animation)
{
    Builder builder = sample_skinned();
    builder_set(&builder, "animations", "null");
    builder_set(&builder, "nodes/1/mesh", "0");
    builder_set(&builder, "nodes/2/translation", "[0, 4, 0]");
    builder_floats(&builder, 4, 3, 0, 0, 0, 0, 0, 0, 0, 2, 2, 0, 0); // these do not sum to 1
    builder_set(&builder, "meshes/0/primitives/0/attributes/WEIGHTS_0", "7");
    Scene scene = read_built(builder);
    assert_int_equal(count_of(scene.movers), 1);
    assert_int_equal(count_of(scene.clips[0].times), 1);
    assert_null(scene.meshes[scene.objects[1].mesh].skin);
    assert_scene_bounds(&scene, v3(0, 0, 0), v3(1, 2.5f, 0));
    scene_free(&scene);
}

TEST(morph_weights_step_and_rest_at_their_defaults)
{
    Scene scene = read_built(sample_morphed());
    assert_scene_bounds(&scene, v3(0, 0, 0), v3(1, 1.5f, 0));
    assert_point(vertex_at(&scene, 0, 2, 0.999), v3(0, 1, 0), 0);
    assert_point(vertex_at(&scene, 0, 2, 1), v3(0, 2, 0), 0);
    assert_point(vertex_at(&scene, 0, 2, 1.999), v3(0, 2, 0), 0);
    scene_free(&scene);

    Builder builder = sample_morphed();
    builder_set(&builder, "nodes/0/weights", "[1, 1]");
    scene = read_built(builder);
    assert_scene_bounds(&scene, v3(0, 0, 0), v3(1, 4, 0));
    scene_free(&scene);
}

TEST(animations_play_together_unless_they_share_a_node)
{
    Builder builder = sample_spinning();
    builder_add(&builder, "nodes", "{'mesh': 0}");
    builder_add(&builder, "scenes/0/nodes", "1");
    builder_floats(&builder, 3, 0, 0, 7, 0, 0, 7, 0, 0, 7);
    for (int node = 0; node < 2; node++)
        builder_add(&builder, "animations",
                    "{'channels': [{'sampler': 0, 'target': {'node': %d, 'path': 'translation'}}],"
                    " 'samplers': [{'input': 2, 'output': 4}]}",
                    node);
    const char *path = builder_save(&builder, "three.glb");
    Scene scene = read_sound(path);
    assert_point(vertex_at(&scene, 0, 1, 1), v3(0, 1, 0), 1e-6f);
    assert_point(vertex_at(&scene, 1, 1, 1), v3(1, 0, 7), 0);
    scene_free(&scene);

    scene = read_sound_with(path, (ReadOptions){.animation = 2});
    assert_int_equal(count_of(scene.movers), 1);
    assert_point(vertex_at(&scene, 0, 1, 1), v3(1, 0, 7), 0);
    scene_free(&scene);
    assert_unreadable_with(path, (ReadOptions){.animation = 4}, "there is no animation 4");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rotation_stays_on_its_circle_between_keys),
        cmocka_unit_test(a_straight_path_needs_no_more_keys_and_holds_its_ends),
        cmocka_unit_test(what_hangs_from_a_moving_node_shares_its_clip),
        cmocka_unit_test(a_skin_follows_its_joints_along_a_spline_and_ignores_its_node),
        cmocka_unit_test(spline_tangents_are_scaled_by_the_span),
        cmocka_unit_test(a_skin_bends_only_for_nodes_that_name_it_and_needs_no_animation),
        cmocka_unit_test(morph_weights_step_and_rest_at_their_defaults),
        cmocka_unit_test(animations_play_together_unless_they_share_a_node),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
