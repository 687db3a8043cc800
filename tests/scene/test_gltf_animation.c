// Animation as it is read, against the poses that glTF's formulas give.
#include "lib/scene/pose.h"
#include "support/gltf_samples.h"
#include "support/reader_checks.h"
#include "support/test.h"

// Where a vertex of a mover's object is in the world.
static vec3s vertex_at(const Scene *scene, uint32_t mover_index, uint32_t vertex, double seconds)
{
    const Mover *mover = &scene->movers[mover_index];
    const Mesh *mesh = &scene->meshes[scene->objects[mover->object].mesh];
    vec3s *positions = allocate(count_of(mesh->vertices), sizeof *positions);
    Pose pose = pose_at(scene, mover->clip, AT_SECONDS(seconds));
    pose_vertices(mesh, &pose, positions, NULL);
    pose_free(&pose);
    const Transform transform = mover_transform(scene, mover, AT_SECONDS(seconds));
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
        assert_point(vertex_at(&scene, 0, 1, step / 100.0), v3(cosf(angle), sinf(angle), 0), 1e-5f);
    }
    scene_free(&scene);
}

TEST(a_straight_path_holds_its_ends)
{
    Builder builder = sample_spinning();
    builder_floats(&builder, 1, 1, 3);
    builder_floats(&builder, 3, 0, 0, 4, 0, 0, 8);
    builder_set(&builder, "animations/0/samplers/0", "{'input': 4, 'output': 5}");
    builder_set(&builder, "animations/0/channels/0/target/path", "'translation'");
    Scene scene = read_built(builder);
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
                     1e-5f);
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
    assert_true(scene.clips[0].duration == 0);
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

TEST(each_track_loops_at_the_length_of_its_own_animation)
{
    Builder builder = sample_spinning(); // every 2 s
    builder_add(&builder, "nodes", "{'children': [0]}");
    builder_set(&builder, "scenes/0/nodes", "[1]");
    builder_floats(&builder, 1, 0, 7);
    builder_floats(&builder, 3, 0, 0, 0, 0, 0, 7);
    builder_add(&builder, "animations",
                "{'channels': [{'sampler': 0, 'target': {'node': 1, 'path': 'translation'}}],"
                " 'samplers': [{'input': 4, 'output': 5}]}");
    Scene scene = read_built(builder);
    assert_point(vertex_at(&scene, 0, 1, 5), v3(0, 1, 5), 1e-5f);
    assert_point(vertex_at(&scene, 0, 1, 8), v3(1, 0, 1), 1e-5f);
    assert_point(vertex_at(&scene, 0, 1, 14e6 + 9), v3(0, 1, 2), 1e-5f);
    assert_point(vertex_at(&scene, 0, 1, -1), v3(0, 1, 6), 1e-5f);
    scene_free(&scene);
}

TEST(a_long_chain_takes_a_node_for_each_link_and_shares_its_keys)
{
    enum { LINKS = 500 };
    Builder builder = sample_spinning();
    builder_floats(&builder, 4, 0, 0, 0, 1, 0, 0, sinf(GLM_PIf / LINKS), cosf(GLM_PIf / LINKS), 0,
                   0, 0, 1);
    builder_set(&builder, "animations/0/samplers/0/output", "4");
    for (int i = 1; i < LINKS; i++) {
        builder_add(&builder, "nodes", "{'mesh': 0, 'children': [%d], 'translation': [1, 0, 0]}",
                    i - 1);
        builder_add(&builder, "animations/0/channels",
                    "{'sampler': 0, 'target': {'node': %d, 'path': 'rotation'}}", i);
    }
    builder_set(&builder, "nodes/0/translation", "[1, 0, 0]");
    builder_set(&builder, "scenes/0/nodes/0", "%d", LINKS - 1);
    Scene scene = read_built(builder);
    assert_int_equal(count_of(scene.animation.nodes), LINKS);
    assert_int_equal(count_of(scene.animation.keys), 3 + 3 * 4);
    assert_point(vertex_at(&scene, 0, 0, 0), v3(LINKS, 0, 0), 0);
    assert_point(vertex_at(&scene, 0, 0, 1), v3(0, 0, 0), 0.01f); // curled into a ring
    scene_free(&scene);
}

TEST(every_weight_of_a_vertex_counts)
{
    enum { SETS = 6 };
    Builder builder = sample_skinned();
    builder_set(&builder, "skins/0", "{'joints': []}");
    for (int set = 0; set < SETS; set++) {
        uint8_t joints[12];
        float weights[12];
        for (int i = 0; i < 12; i++) {
            joints[i] = (uint8_t)(4 * set + i % 4);
            weights[i] = 1.0f / (4 * SETS);
        }
        char path[64];
        snprintf(path, sizeof path, "meshes/0/primitives/0/attributes/JOINTS_%d", set);
        builder_set(&builder, path, "%u", builder_accessor(&builder, 5121, 4, joints, 3));
        snprintf(path, sizeof path, "meshes/0/primitives/0/attributes/WEIGHTS_%d", set);
        builder_set(&builder, path, "%u", builder_accessor(&builder, 5126, 4, weights, 3));
        for (int i = 0; i < 4; i++)
            builder_add(&builder, "skins/0/joints", "%u",
                        builder_add(&builder, "nodes", "{'translation': [0, 0, %d]}", joints[i]));
    }
    Scene scene = read_built(builder);
    assert_point(vertex_at(&scene, 0, 1, 0), v3(1, 0, (4 * SETS - 1) / 2.0f), 1e-5f);
    scene_free(&scene);
}

TEST(pointers_move_transforms_and_weights)
{
    Scene scene = read_built(sample_pointed());
    assert_point(vertex_at(&scene, 0, 2, 1), v3(0, 1 + 0.5f + 2 * 0.5f, 2), 1e-6f);
    scene_free(&scene);

    Builder builder = sample_morphed();
    builder_set(&builder, "animations/0/channels/0/target",
                "{'path': 'pointer',"
                " 'extensions': {'KHR_animation_pointer': {'pointer': '/nodes/0/weights'}}}");
    scene = read_built(builder);
    assert_point(vertex_at(&scene, 0, 2, 1), v3(0, 2, 0), 0);
    scene_free(&scene);
}

#define POINTER "animations/0/channels/1/target/extensions/KHR_animation_pointer/pointer"

TEST(other_pointers_are_reported_and_still_lengthen_their_animation)
{
    Builder builder = sample_pointed();
    builder_set(&builder, POINTER, "'/materials/0/alphaCutoff'");
    builder_set(&builder, "animations/0/samplers/1/input", "%u",
                builder_floats(&builder, 1, 0, 1, 5));
    const char *path = builder_save(&builder, "pointer.glb");
    assert_warned(path, "plays only nodes' transforms and weights");
    Scene scene = read_sound(path);
    assert_point(vertex_at(&scene, 0, 0, 3), v3(0, 0, 4), 0);
    scene_free(&scene);

    const char *const faults[][2] = {{"/nodes/2/scale", "names no node"},
                                     {"/nodes/0/weights/2", "3 weights for 2 morph targets"}};
    for (size_t i = 0; i < LENGTH(faults); i++) {
        builder = sample_pointed();
        builder_set(&builder, POINTER, "'%s'", faults[i][0]);
        assert_unreadable(builder_save(&builder, "pointer.glb"), faults[i][1]);
    }
}

TEST(a_turning_node_on_the_earth_keeps_millimetres)
{
    Builder builder = sample_spinning();
    builder_set(&builder, "nodes/0/translation", "[4200000.123, 4700000.456, -900000.789]");
    Scene scene = read_built(builder);
    const vec3s corner = vertex_at(&scene, 0, 1, 1);
    const double expected[] = {4200000.123, 4700001.456, -900000.789};
    for (int axis = 0; axis < 3; axis++)
        assert_true(fabs(scene.origin[axis] + (double)corner.raw[axis] - expected[axis]) < 1e-5);
    scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rotation_stays_on_its_circle_between_keys),
        cmocka_unit_test(a_straight_path_holds_its_ends),
        cmocka_unit_test(what_hangs_from_a_moving_node_shares_its_clip),
        cmocka_unit_test(a_skin_follows_its_joints_along_a_spline_and_ignores_its_node),
        cmocka_unit_test(spline_tangents_are_scaled_by_the_span),
        cmocka_unit_test(a_skin_bends_only_for_nodes_that_name_it_and_needs_no_animation),
        cmocka_unit_test(morph_weights_step_and_rest_at_their_defaults),
        cmocka_unit_test(animations_play_together_unless_they_share_a_node),
        cmocka_unit_test(each_track_loops_at_the_length_of_its_own_animation),
        cmocka_unit_test(a_long_chain_takes_a_node_for_each_link_and_shares_its_keys),
        cmocka_unit_test(every_weight_of_a_vertex_counts),
        cmocka_unit_test(pointers_move_transforms_and_weights),
        cmocka_unit_test(other_pointers_are_reported_and_still_lengthen_their_animation),
        cmocka_unit_test(a_turning_node_on_the_earth_keeps_millimetres),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
