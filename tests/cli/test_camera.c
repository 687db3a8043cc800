// The camera that a user or a file asks for.
#include "support/test.h"

#include "app/cli/options.h"

TEST(points_keep_millimetres_on_the_earths_surface)
{
    char *arguments[] = {"verify", "--eye", "6378137.001,-4200000.25,0.1", "--target",
                         "6378137.002,-4200000.25,0.1"};
    Options options;
    Error error;
    assert_ok(options_parse(&options, VERIFY, LENGTH(arguments), arguments, &error), error);
    const Scene scene = {.origin = {6378100, -4200000, 0}};
    const CameraRequest request = camera_request(&scene, &options.camera);
    Camera camera;
    assert_ok(scene_camera(&scene, &request, 1, &camera, &error), error);
    assert_true(glms_vec3_eqv(camera.eye, v3(37.001f, -0.25f, 0.1f)));
    assert_true(glms_vec3_eqv(camera.forward, v3(1, 0, 0)));

    char *text;
    size_t size;
    FILE *stream = memory_stream_open(&text, &size);
    print_point(&scene, camera.eye, stream);
    memory_stream_close(stream);
    assert_string_equal(text, arguments[2]);
    free(text);
}

TEST(a_camera_with_an_aspect_ratio_is_never_cropped)
{
    const Camera cameras[] = {{.fov = 1, .aspect = 2}, {.half_height = 3, .aspect = 2}};
    const float aspects[] = {0.05f, 1, 2, 5};
    for (const Camera *camera = cameras; camera < cameras + LENGTH(cameras); camera++)
        for (size_t i = 0; i < LENGTH(aspects); i++) {
            const Camera shown = camera_uncropped(*camera, aspects[i]);
            const float height = camera_half_height(&shown, 1) / camera_half_height(camera, 1);
            const float width = height * aspects[i] / camera->aspect;
            assert_float_equal(fminf(width, height), 1, 1e-4f); // one fits, and the other has room
        }
}

TEST(only_an_angle_of_the_users_own_overrides_the_aspect_ratio)
{
    Scene scene = scene_empty();
    arrput(scene.cameras, ((Camera){.fov = 1, .aspect = 2, .near = 1}));
    const CameraRequest requests[] = {{0}, {.has_target = true, .target.z = 1}, {.fov = 0.5f}};
    for (size_t i = 0; i < LENGTH(requests); i++) {
        Camera camera;
        Error error;
        assert_ok(scene_camera(&scene, &requests[i], 1, &camera, &error), error);
        assert_true(camera.aspect == (requests[i].fov > 0 ? 0 : 2));
    }
    scene_free(&scene);
}

TEST(the_sun_is_moved_or_switched_off_but_has_no_zero_direction)
{
    char *values[] = {"0,3e-30,-4e-30", "off", "0,0,0", "on"};
    for (size_t i = 0; i < LENGTH(values); i++) {
        char *arguments[] = {"verify", "grid", "--objects", "1", "--sun", values[i]};
        Options options;
        Error error;
        assert_int_equal(options_parse(&options, VERIFY, LENGTH(arguments), arguments, &error),
                         i < 2);
        if (i >= 2)
            continue;
        Scene scene;
        assert_ok(scene_open(&options.scene, (SceneCapacity){9, 9}, &scene, &error), error);
        assert_int_equal(sun_shines(&scene.weather), i == 0);
        assert_int_equal(glms_vec3_eqv_eps(scene.weather.sun, v3(0, 0.6f, -0.8f)), i == 0);
        scene_free(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_keep_millimetres_on_the_earths_surface),
        cmocka_unit_test(a_camera_with_an_aspect_ratio_is_never_cropped),
        cmocka_unit_test(only_an_angle_of_the_users_own_overrides_the_aspect_ratio),
        cmocka_unit_test(the_sun_is_moved_or_switched_off_but_has_no_zero_direction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
