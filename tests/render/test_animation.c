// The animation pass against its twin on the CPU.
#include "app/methods/methods.h"
#include "app/verify/verify.h"
#include "lib/layout/animation/pack_animation.h"
#include "support/clips.h"
#include "support/drawing.h"

enum { SIDE = 48 };

static Viewpoint viewpoint_at(double seconds)
{
    Viewpoint viewpoint = viewpoint_from_origin(SIDE, SIDE);
    viewpoint.animated = true;
    viewpoint.seconds = seconds;
    return viewpoint;
}

// Rigid cubes and skinned, morphed quads, each clip at two phases.
static Scene moving_scene(uint32_t clips)
{
    Scene scene = scene_of_shapes();
    Mesh *quad = &scene.meshes[QUAD];
    quad->target_count = quad->influence_count = 1;
    for (uint32_t i = 0; i < 4; i++) {
        arrput(quad->skin, ((Influence){i, 1}));
        arrput(quad->deltas, ((MorphDelta){.position = v3(0, (float)i, 0)}));
    }
    for (uint64_t seed = 0; seed < clips; seed++) {
        const uint32_t clip = add_random_clip(&scene, seed, 4);
        for (uint32_t i = 0; i < 3; i++) {
            const Transform place = random_transform(3 * seed + i, 30);
            add_resting_mover(&scene, (Mover){place, random_transform(seed, 1),
                                              add_object(&scene, i == 1 ? QUAD : CUBE, 0, place),
                                              clip, i ? 0.4f : 0});
        }
    }
    return scene;
}

static void assert_in_step(LoadedScene *loaded)
{
    const Settings settings = plain_settings(&MULTIDRAW);
    for (int step = 0; step < 24; step++) {
        Viewpoint viewpoint = viewpoint_at(step < 16 ? 0.23 * step - 1 : 1e6 * step + 0.1);
        viewpoint.animated = step % 8 != 0;
        ListTally tally = {0};
        Error error;
        if (!check_lists(loaded, &settings, &viewpoint, &tally, &error))
            stop_test("at %g s: %s", viewpoint.seconds, error.text);
        assert_true(tally.kept > 0);
    }
}

TEST(every_kind_of_track_plays_as_on_the_cpu)
{
    assert_in_step(gpu_load(moving_scene(60)));
}

TEST(keys_that_outgrow_a_buffer_are_played_page_by_page)
{
    enum { BLOCK_BYTES = 1 << 16, KEYS = 1500 };
    Scene scene = moving_scene(3);
    for (uint32_t body = 0; body < 9; body++) {
        vec3s path[KEYS];
        for (uint32_t key = 0; key < KEYS; key++)
            path[key] = v3((float)body, (float)(key % 5), -10);
        const Joint joint = add_sliding_joint(&scene, path, KEYS);
        add_resting_mover(&scene, (Mover){transform_identity(), transform_identity(),
                                          add_object(&scene, CUBE, 0, transform_identity()),
                                          add_clip(&scene, &joint, 1, NULL, 0), 0});
    }
    LoadedScene *loaded = gpu_load(scene);
    AnimationLayout packed = pack_animation(&loaded->layout, BLOCK_BYTES);
    assert_int_equal(count_of(packed.pages), 5);
    animation_layout_free(&packed);

    Capabilities *can = &loaded->renderer->gpu.gl->can;
    const uint64_t usual = can->storage_block_bytes;
    can->storage_block_bytes = BLOCK_BYTES;
    assert_in_step(loaded);
    can->storage_block_bytes = usual;
}

// A quad that faces the camera, or away. Its width goes from 1 to -1 and back in 4 s.
static LoadedScene *turning_inside_out(bool skinned, bool facing)
{
    Scene scene = scene_of_shapes();
    Mesh *quad = &scene.meshes[QUAD];
    quad->influence_count = skinned;
    for (uint32_t i = 0; skinned && i < 4; i++)
        arrput(quad->skin, ((Influence){0, 1}));
    AnimatedNode node = {.parent = NO_NODE, .offset = transform_identity()};
    node.tracks[PLACEMENT_SCALE] = animation_add_track(&scene.animation, (float[]){0, 2, 4},
                                                       (float[]){1, 1, 1, -1, 1, 1, 1, 1, 1}, 3, 3);
    const Joint joint = {animation_add_node(&scene.animation, node), transform_identity()};
    const Transform place = placed(v3(0, 0, -2), v3(1, 1, facing ? 1 : -1));
    add_resting_mover(&scene,
                      (Mover){place, transform_identity(), add_object(&scene, QUAD, 0, place),
                              add_clip(&scene, &joint, 1, NULL, 0), 0});
    return gpu_load(scene);
}

static uint32_t covered_pixels(LoadedScene *loaded, const Method *method, double seconds)
{
    const Settings settings = plain_settings(method);
    const Viewpoint viewpoint = viewpoint_at(seconds);
    Picture picture = picture_take(loaded, &settings, &viewpoint);
    uint32_t covered = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        covered += picture.depth[i] > 0;
    picture_free(&picture);
    return covered;
}

TEST(a_scale_that_passes_zero_keeps_the_front_and_hides_the_back)
{
    for (int variant = 0; variant < 4; variant++) {
        const bool facing = variant & 1;
        LoadedScene *loaded = turning_inside_out(variant & 2, facing);
        const uint32_t whole = facing ? SIDE * SIDE / 4 : 0;
        Error error;
        for (const Method *const *method = METHODS; *method; method++) {
            if (!method_can_run(*method, loaded->renderer, &error))
                continue;
            assert_int_equal(covered_pixels(loaded, *method, 0.5), whole / 2);
            assert_int_equal(covered_pixels(loaded, *method, 2), whole);
            assert_int_equal(covered_pixels(loaded, *method, 4), whole);
        }
        const Settings settings = settings_default();
        const Viewpoint viewpoint = viewpoint_at(2);
        Tally tally;
        assert_ok(verify_scene(loaded, &settings, &viewpoint, 8, &tally, &error), error);
    }
}

// Nine joints and five morph targets each push the quad's right edge out by the same share.
TEST(every_joint_and_morph_target_moves_a_vertex)
{
    enum { JOINTS = 9, TARGETS = 5 };
    Scene scene = scene_of_shapes();
    Mesh *quad = &scene.meshes[QUAD];
    quad->influence_count = JOINTS;
    quad->target_count = TARGETS;
    for (uint32_t i = 0; i < 4; i++) {
        const bool right = quad->vertices[i].position.x > 0;
        for (uint32_t k = 0; k < JOINTS; k++)
            arrput(quad->skin,
                   (right ? (Influence){1 + k, 1.0f / JOINTS} : (Influence){0, k == 0}));
        for (uint32_t k = 0; k < TARGETS; k++)
            arrput(quad->deltas, ((MorphDelta){.position = v3(right ? 1.0f / TARGETS : 0, 0, 0)}));
    }
    Joint joints[1 + JOINTS] = {{NO_NODE, transform_identity()}};
    for (uint32_t k = 0; k < JOINTS; k++) // by 1, on average
        joints[1 + k] = (Joint){NO_NODE, placed(v3((float)k / 4, 0, 0), v3(1, 1, 1))};
    Track weights[TARGETS];
    for (uint32_t k = 0; k < TARGETS; k++)
        weights[k] = (Track){.rest = {(float)k / 2}, .width = 1};
    arrput(scene.movers,
           ((Mover){.object = add_object(&scene, QUAD, 0, placed(v3(0, 0, -4), v3(1, 1, 1))),
                    .clip = add_clip(&scene, joints, 1 + JOINTS, weights, TARGETS)}));
    assert_int_equal(covered_pixels(gpu_load(scene), &MULTIDRAW, 0), SIDE / 2 * SIDE / 4);
}

TEST(a_pose_written_from_outside_is_drawn_and_fails_verify)
{
    LoadedScene *loaded = turning_inside_out(true, true);
    const Settings settings = plain_settings(&MULTIDRAW);
    const Viewpoint at_rest = viewpoint_from_origin(SIDE, SIDE);
    Picture before = picture_take(loaded, &settings, &at_rest);
    const Transform narrow = placed(v3(0, 0, 0), v3(0.5f, 1, 1));
    buffer_write(&loaded->renderer->gpu, loaded->renderer->scene.animation.poses, 0, &narrow,
                 sizeof narrow);
    assert_int_equal(pixels_changed(loaded, &settings, &at_rest, &before), SIDE * SIDE / 8);
    picture_free(&before);

    Error error;
    assert_false(check_lists(loaded, &settings, &at_rest, &(ListTally){0}, &error));
    assert_contains(error.text, "joint 0: the GPU has 0.5 in row 0, column 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_track_plays_as_on_the_cpu),
        cmocka_unit_test(keys_that_outgrow_a_buffer_are_played_page_by_page),
        cmocka_unit_test(a_scale_that_passes_zero_keeps_the_front_and_hides_the_back),
        cmocka_unit_test(every_joint_and_morph_target_moves_a_vertex),
        cmocka_unit_test(a_pose_written_from_outside_is_drawn_and_fails_verify),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
