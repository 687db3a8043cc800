// Animated cameras: read from a file, taken into another scene, recorded and saved.
#include "support/test.h"

#include "app/scene/builtin/builtin.h"
#include "app/scene/flight.h"
#include "app/sequence.h"
#include "base/random.h"
#include "lib/layout/capacity.h"
#include "support/gltf_samples.h"
#include "support/meshes.h"
#include "support/reader_checks.h"

static Scene open_with_path(const char *name, const char *path)
{
    Scene scene;
    Error error;
    assert_ok(scene_open(&(SceneRequest){.name = name, .path = path}, scene_capacity(UINT32_MAX),
                         &scene, &error),
              error);
    return scene;
}

static void assert_camera(Camera found, vec3s eye, vec3s forward, vec3s up)
{
    assert_point(found.eye, eye, 1e-4f);
    assert_point(found.forward, forward, 1e-4f);
    assert_point(found.up, up, 1e-4f);
}

TEST(a_camera_moves_with_all_of_its_ancestors)
{
    // A doubled root at x = 100; then a node that turns, a fixed arm, and the sliding camera.
    Builder builder = sample_flight();
    builder_add(&builder, "nodes", "{'translation': [1, 0, 0], 'children': [1]}");
    builder_add(&builder, "nodes", "{'children': [2], 'translation': [0, 1, 0]}");
    builder_add(&builder, "nodes",
                "{'children': [3], 'translation': [100, 0, 0], 'scale': [2, 2, 2]}");
    builder_add(&builder, "nodes", "{'camera': 0}");
    builder_set(&builder, "scenes/0/nodes", "[0, 4, 5]");
    const uint32_t times = builder_floats(&builder, 1, 0, 1, 3);
    const uint32_t turns =
        builder_floats(&builder, 4, 0, 0, 0, 1, 0, sqrtf(0.5f), 0, sqrtf(0.5f), 0, 1, 0, 0);
    builder_add(&builder, "animations",
                "{'channels': [{'sampler': 0, 'target': {'node': 3, 'path': 'rotation'}}],"
                " 'samplers': [{'input': %u, 'output': %u}]}",
                times, turns);
    Scene scene = read_built(builder);
    assert_true(count_of(scene.cameras) == 2 && count_of(scene.paths) == 1);
    assert_null(scene_camera_path(&scene, &(CameraRequest){.number = 2}));
    assert_null(scene_camera_path(&scene, &(CameraRequest){.has_eye = true}));
    const CameraPath *path = scene_camera_path(&scene, &(CameraRequest){0});
    assert_true(path->duration == 3);

    const vec3s up = v3(0, 1, 0);
    assert_camera(scene.cameras[0], v3(102, 2, 0), v3(0, 0, -1), up); // at rest
    assert_camera(camera_path_at(path, 0), v3(102, 2, 8), v3(0, 0, -1), up);
    assert_camera(camera_path_at(path, 1), v3(112, 2, -4), v3(-1, 0, 0), up);
    assert_camera(camera_path_at(path, 3), v3(104, 2, 12), v3(0, 0, -1), up); // each loops alone
    scene_free(&scene);
}

TEST(a_camera_zooms_and_keeps_its_lens_through_values_that_see_nothing)
{
    Builder builder = sample_flight();
    builder_set(&builder, "animations/0/samplers/0/output", "%u",
                builder_floats(&builder, 1, 1, -1));
    builder_set(&builder, "animations/0/channels/0/target",
                "{'path': 'pointer', 'extensions':"
                " {'KHR_animation_pointer': {'pointer': '/cameras/0/perspective/yfov'}}}");
    Scene scene = read_built(builder);
    assert_true(camera_path_at(scene.paths, 0.5).fov == 0.5f);
    assert_true(camera_path_at(scene.paths, 1.5).fov == scene.cameras->fov);
    assert_true(camera_on_path(scene.paths, 2, 0.5).fov == 2);
    scene_free(&scene);

    builder = sample_flight();
    builder_set(&builder, "animations/0/channels/0/target/path", "'scale'");
    scene = read_built(builder);
    assert_camera(camera_path_at(scene.paths, 0), v3(0, 0, 0), v3(0, 0, -1), v3(0, 1, 0));
    scene_free(&scene);

    builder = sample_flight();
    builder_set(&builder, "animations/0/channels/0/target/extensions",
                "{'KHR_animation_pointer': {'pointer': '/cameras/1/orthographic/ymag'}}");
    assert_unreadable(builder_save(&builder, "zoom.glb"), "names no camera");
}

TEST(a_saved_flight_comes_back_in_its_scene_even_on_the_earth)
{
    Builder builder = sample_triangle();
    builder_set(&builder, "nodes/0/translation", "[4200000.123, 4700000.456, -900000.789]");
    const char *level = builder_save(&builder, "earth.glb"), *file = scratch_path("flight.glb");
    Scene scene = read_sound(level);
    Error error;
    for (int is_perspective = 0; is_perspective < 2; is_perspective++) {
        Random random = {7};
        Flight flight = {0};
        Camera cameras[20];
        for (size_t i = 0; i < LENGTH(cameras); i++) {
            const vec3s eye = random_point(&random, 50), target = random_point(&random, 50);
            const float zoom = random_between(&random, 0.5f, 2);
            cameras[i] = camera_looking_at(eye, target, is_perspective ? zoom : 0, 0.1f);
            cameras[i].up = glms_vec3_rotate(cameras[i].up, (float)i, cameras[i].forward);
            cameras[i].half_height = is_perspective ? 0 : zoom;
            cameras[i].far = is_perspective ? INFINITY : 500;
            flight_add(&flight, 1e6 + (double)i / 4, &cameras[i]);
            flight_add(&flight, 1e6 + (double)i / 4, &cameras[0]); // too late for that time
        }
        assert_ok(flight_save(&flight, &scene, file, &error), error);
        assert_false(flight_save(&flight, &scene, level, &error));
        assert_contains(error.text, "not a recorded flight");

        Scene again = open_with_path(level, file);
        CameraPath unsaved = flight_path(&flight);
        for (size_t i = 0; i < 2 * LENGTH(cameras); i++) {
            const size_t key = i / 2;
            const Camera found = camera_path_at(i % 2 ? &unsaved : again.paths, (double)key / 4);
            assert_camera(found, cameras[key].eye, cameras[key].forward, cameras[key].up);
            assert_true(fabsf(found.fov - cameras[key].fov) < 1e-4f);
            assert_true(fabsf(found.half_height - cameras[key].half_height) < 1e-4f);
            assert_true(found.near == 0.1f && found.far == cameras[key].far);
        }
        camera_path_free(&unsaved);
        scene_free(&again);
        flight_free(&flight);
    }
    scene_free(&scene);
}

TEST(frames_cover_the_path_unless_the_user_rules_it_out)
{
    const struct {
        FrameChoice choice;
        double start;
        uint32_t most, frames;
        double rate;
    } cases[] = {
        {{0}, 0, 1000, 120, 60},
        {{0}, 0, 10, 10, 5},
        {{.frames = 8}, 0, 2, 8, 4},
        {{.rate = 24}, 0, 10, 48, 24},
        {{.frames = 5, .rate = 24}, 0, 10, 5, 24},
        {{.has_time = true}, 5.5, 1000, 30, 60},
        {{.has_time = true}, -0.5, 1000, 30, 60},
        {{.frames = 5, .has_time = true}, 1, 1000, 5, 60},
    };
    for (size_t i = 0; i < LENGTH(cases); i++) {
        Sequence sequence = {.first.seconds = cases[i].start, .path = &(CameraPath){.duration = 2}};
        assert_int_equal(sequence_cover_path(&sequence, cases[i].choice, cases[i].most),
                         cases[i].frames);
        assert_true(sequence.rate == cases[i].rate);
    }
}

static bool holds(Box box, vec3s point)
{
    return glms_vec3_min(glms_vec3_sub(point, box.low)) > 0 &&
           glms_vec3_min(glms_vec3_sub(box.high, point)) > 0;
}

TEST(the_built_in_flights_are_smooth_and_pass_through_no_object)
{
    for (const char *const *name = (const char *[]){"city", "forest", NULL}; *name; name++) {
        Scene scene = builtin_find(*name)->build(&(BuiltinOptions){.objects = 20000});
        const CameraPath *path = scene_camera_path(&scene, &(CameraRequest){.number = 2});
        Camera *cameras = NULL;
        for (int frame = 0; frame < path->duration * 10; frame++)
            arrput(cameras, camera_path_at(path, frame / 10.0));
        assert_true(count_of(cameras) >= 200);
        for (uint32_t i = 1; i < count_of(cameras); i++)
            assert_true(glms_vec3_angle(cameras[i].forward, cameras[i - 1].forward) < glm_rad(7));

        Box *boxes = allocate(count_of(scene.meshes), sizeof *boxes);
        for (uint32_t i = 0; i < count_of(scene.meshes); i++)
            boxes[i] = mesh_box(&scene.meshes[i]);
        for (const Object *object = scene.objects; object <= &arrlast(scene.objects); object++) {
            const Box box = transform_box(&object->transform, boxes[object->mesh]);
            for (uint32_t i = 0; i < count_of(cameras); i++)
                if (holds(box, cameras[i].eye))
                    stop_test("%s: at %.1f s the camera is in a %s", *name, i / 10.0,
                              mesh_name(&scene.names, object->mesh));
        }
        free(boxes);
        arrfree(cameras);
        scene_free(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_camera_moves_with_all_of_its_ancestors),
        cmocka_unit_test(a_camera_zooms_and_keeps_its_lens_through_values_that_see_nothing),
        cmocka_unit_test(a_saved_flight_comes_back_in_its_scene_even_on_the_earth),
        cmocka_unit_test(frames_cover_the_path_unless_the_user_rules_it_out),
        cmocka_unit_test(the_built_in_flights_are_smooth_and_pass_through_no_object),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
