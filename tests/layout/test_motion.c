// Bounds hold every pose that an animation reaches, and not much more.
#include "base/random.h"
#include "lib/layout/animation/motion.h"
#include "lib/scene/pose.h"
#include "support/clips.h"
#include "support/scenes.h"
#include "support/test.h"

enum { SEEDS = 120, MOMENTS = 300 };

static Moment some_moment(Random *random, uint32_t step)
{
    return step == 0 ? AT_REST : AT_SECONDS((double)random_between(random, 0, 100));
}

TEST(a_mover_stays_within_its_reach_and_has_the_windings_foreseen)
{
    uint32_t flipping = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Scene scene = scene_of_shapes();
        const Mover mover = {random_transform(seed + 500, 9), random_transform(seed + 900, 2),
                             add_object(&scene, CUBE, 0, transform_identity()),
                             add_random_clip(&scene, seed, 1 + (uint32_t)seed % 7), 0};
        add_resting_mover(&scene, mover);
        Motion motion = motion_analyse(&scene);
        const Reach reach = motion_reach(&motion, 0, v3(0, 0, 0), sqrtf(3));
        const uint32_t winding = motion_winding(&motion, 0);
        flipping += (winding & WINDING_FLIPS) != 0;
        Random random = {seed};
        for (uint32_t step = 0; step < MOMENTS; step++) {
            const Transform now = mover_transform(&scene, &mover, some_moment(&random, step));
            const vec3s corner = v3(step & 1 ? 1 : -1, step & 2 ? 1 : -1, step & 4 ? 1 : -1);
            assert_true(glms_vec3_distance(transform_point(&now, corner), reach.center) <=
                        reach.radius);
            assert_true(glms_vec3_norm(transform_direction(&now, corner)) <=
                        reach.scale * sqrtf(3));
            if (!(winding & WINDING_FLIPS))
                assert_int_equal(transform_mirrors(&now), winding & WINDING_MIRRORED);
        }
        motion_free(&motion);
        scene_free(&scene);
    }
    assert_in_range(flipping, 1, SEEDS / 2);
}

// Returns the size of the bounds over that of the box which the vertices were seen in.
static float check_deformed_bounds(const Scene *scene, const Mesh *mesh, uint64_t seed)
{
    Motion motion = motion_analyse(scene);
    const Bounds bounds = deformed_bounds(&motion, mesh, 0);
    Box seen = box_empty();
    Random random = {seed};
    for (uint32_t step = 0; step < MOMENTS; step++) {
        vec3s positions[4];
        Pose pose = pose_at(scene, 0, some_moment(&random, step));
        pose_vertices(mesh, &pose, positions, NULL);
        pose_free(&pose);
        for (int i = 0; i < 4; i++) {
            const vec3s offset = glms_vec3_abs(glms_vec3_sub(positions[i], bounds.center));
            assert_true(glms_vec3_min(glms_vec3_sub(bounds.extent, offset)) >= 0);
            seen = box_with(seen, positions[i]);
        }
    }
    motion_free(&motion);
    return bounds.radius / glms_vec3_norm(box_extent(seen));
}

TEST(a_morphed_and_skinned_mesh_stays_within_its_bounds)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Scene scene = scene_of_shapes();
        add_random_clip(&scene, seed, 5);
        Mesh *mesh = &scene.meshes[QUAD];
        mesh->target_count = 1;
        mesh->influence_count = 2;
        for (uint32_t i = 0; i < 4; i++) {
            arrput(mesh->skin, ((Influence){i, i < 2 ? 1 : 0.75f}));
            arrput(mesh->skin, (i < 2 ? (Influence){0} : (Influence){4, 0.25f}));
            arrput(mesh->deltas, ((MorphDelta){.position = v3((float)i, 1, -2)}));
        }
        check_deformed_bounds(&scene, mesh, seed);
        scene_free(&scene);
    }
}

TEST(the_bounds_of_a_bending_limb_are_tight)
{
    Scene scene = scene_of_shapes();
    const versors bends[] = {glms_quat(0, 0, 0, 1), glms_quat(0.3f, 0, 0, 1)};
    Joint joints[4];
    Mesh *mesh = &scene.meshes[QUAD];
    mesh->influence_count = 1;
    for (uint32_t i = 0; i < 4; i++) {
        AnimatedNode node = {.parent = i ? i - 1 : NO_NODE,
                             .offset = placed(v3(3, 0, 0), v3(1, 1, 1))};
        node.tracks[PLACEMENT_ROTATION] =
            animation_add_track(&scene.animation, (float[]){0, 1}, (const float *)bends, 2, 4);
        joints[i] = (Joint){animation_add_node(&scene.animation, node), transform_identity()};
        arrput(mesh->skin, ((Influence){i, 1}));
    }
    add_clip(&scene, joints, 4, NULL, 0);
    assert_true(check_deformed_bounds(&scene, mesh, 1) < 1.03f);
    scene_free(&scene);
}

TEST(samples_find_a_pose_that_lasts_briefly)
{
    Scene scene = scene_of_shapes();
    const Track blink = animation_add_track(&scene.animation, (float[]){0, 3, 3.1f, 3.2f, 3.3f, 9},
                                            (float[]){0, 0, 1, 1, 0, 0}, 6, 1);
    Pose *poses = pose_samples(&scene, add_clip(&scene, NULL, 0, &blink, 1), 2);
    assert_int_equal(count_of(poses), 2);
    assert_true(poses[0].weights[0] == 0 && poses[1].weights[0] == 1);
    poses_free(poses);
    scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mover_stays_within_its_reach_and_has_the_windings_foreseen),
        cmocka_unit_test(a_morphed_and_skinned_mesh_stays_within_its_bounds),
        cmocka_unit_test(the_bounds_of_a_bending_limb_are_tight),
        cmocka_unit_test(samples_find_a_pose_that_lasts_briefly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
