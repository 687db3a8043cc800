// The parts of the viewer that need no window: the camera's motion, and the choice of a size.
#include "support/test.h"

#include "app/viewer/pace.h"
#include "app/viewer/pilot.h"
#include "base/random.h"
#include "lib/layout/view.h"

static Box cube(float half)
{
    return (Box){v3(-half, -half, -half), v3(half, half, half)};
}

static Pilot pilot_before(Box bounds)
{
    return pilot_start(camera_framing(bounds, 1, 1), bounds, 1);
}

static Steering random_steering(Random *random)
{
    Steering steering = {0};
    steering.drag.x = random_between(random, -1, 1);
    steering.drag.y = random_between(random, -1, 1);
    steering.wheel = random_between(random, -1, 1);
    return steering;
}

TEST(speed_fits_the_scene_at_any_scale)
{
    for (int exponent = -9; exponent <= 9; exponent += 3) {
        const float half = powf(10, (float)exponent);
        Pilot pilot = pilot_before(cube(half));
        const vec3s start = pilot.camera.eye;
        pilot_steer(&pilot, &(Steering){.move = v3(0, 0, 1)}, 1);
        const float moved =
            glms_vec3_dot(glms_vec3_sub(pilot.camera.eye, start), pilot.camera.forward);
        assert_true(moved > half && moved < 2 * half);
    }
}

TEST(an_orbit_keeps_its_centre_and_a_level_horizon)
{
    Random random = {1};
    Pilot pilot = pilot_before(cube(5));
    pilot.orbiting = true;
    for (int i = 0; i < 1000; i++) {
        const Steering steering = random_steering(&random);
        pilot_steer(&pilot, &steering, 0.01f);
        const Camera *camera = &pilot.camera;
        assert_true(glms_vec3_norm(v3_along(camera->eye, camera->forward, pilot.focus)) < 0.01f);
        assert_true(camera->up.y > 0 && fabsf(camera_right(camera).y) < 1e-4f);
        assert_true(fabsf(glms_vec3_dot(camera->up, camera->forward)) < 1e-4f);
    }
}

TEST(a_camera_that_looks_straight_down_can_be_turned)
{
    const Camera down = camera_looking_at(v3(0, 9, 0), v3(0, 0, 0), 1, 1);
    const Camera raised = camera_steered(down, (vec2s){{0, GLM_PIf / 2}});
    assert_true(glms_vec3_distance(raised.forward, down.up) < 1e-3f);
}

TEST(a_glide_arrives_exactly_unless_the_user_steers)
{
    const Camera goal = camera_looking_at(v3(-30, 4, -20), v3(0, 0, 0), 0.6f, 0.1f);
    Pilot pilot = pilot_before(cube(5));
    pilot_glide(&pilot, goal, cube(5));
    pilot_steer(&pilot, &(Steering){0}, 0.5f);
    Pilot interrupted = pilot;
    pilot_steer(&interrupted, &(Steering){.drag = {{0.1f, 0}}}, 0.01f);
    for (int i = 0; i < 10; i++) {
        pilot_steer(&pilot, &(Steering){0}, 0.25f);
        pilot_steer(&interrupted, &(Steering){0}, 0.25f);
    }
    assert_memory_equal(&pilot.camera, &goal, sizeof goal);
    assert_true(glms_vec3_distance(interrupted.camera.eye, goal.eye) > 10);
}

TEST(framing_all_holds_every_corner_and_wastes_no_room)
{
    Random random = {2};
    for (int round = 0; round < 200; round++) {
        Box bounds = cube(0);
        for (int axis = 0; axis < 3; axis++)
            bounds.high.raw[axis] = powf(10, random_between(&random, -1, 3));
        const float aspect = random_between(&random, 0.4f, 3);
        const Camera camera = camera_fitting(bounds, 1, aspect);
        const mat4s to_clip =
            view_pack(&(ViewDescription){camera, (uint32_t)(1000 * aspect), .height = 1000})
                .to_clip;
        float widest = 0;
        for (int i = 0; i < 8; i++) {
            const vec3s corner = glms_vec3_mul(
                bounds.high, v3((float)(i & 1), (float)(i >> 1 & 1), (float)(i >> 2)));
            const vec4s clip =
                glms_mat4_mulv(to_clip, glms_vec4(glms_vec3_sub(corner, camera.eye), 1));
            assert_true(clip.z < clip.w);
            widest = fmaxf(widest, fmaxf(fabsf(clip.x), fabsf(clip.y)) / clip.w);
        }
        assert_true(widest > 0.9f && widest < 1);
    }
}

// On a GPU that takes this long, after a slow first frame.
static Pace settle(bool software, double fixed_ms, double ms_an_object)
{
    Pace pace = pace_start(software);
    pace_measure(&pace, 2000);
    for (int frame = 0; frame < 60; frame++)
        pace_measure(&pace, fixed_ms + ms_an_object * pace.objects);
    assert_true(pace.settled);
    return pace;
}

TEST(the_default_scene_shrinks_only_as_far_as_it_must)
{
    assert_int_equal(pace_start(false).objects, 100000);
    assert_int_equal(settle(false, 1, 1e-5).objects, 100000);

    const Pace slow = settle(false, 10, 1e-3);
    assert_in_range(slow.objects, 15000, 40000);
    assert_false(slow.half_resolution);

    assert_false(settle(true, 20, 1e-3).half_resolution);
    assert_true(settle(true, 200, 1e-3).half_resolution);
    assert_true(settle(true, 200, 1e-3).plain);
    assert_false(settle(true, 70, 1e-3).plain);
    assert_true(settle(false, 200, 1e-3).half_resolution);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_fits_the_scene_at_any_scale),
        cmocka_unit_test(an_orbit_keeps_its_centre_and_a_level_horizon),
        cmocka_unit_test(a_camera_that_looks_straight_down_can_be_turned),
        cmocka_unit_test(a_glide_arrives_exactly_unless_the_user_steers),
        cmocka_unit_test(framing_all_holds_every_corner_and_wastes_no_room),
        cmocka_unit_test(the_default_scene_shrinks_only_as_far_as_it_must),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
