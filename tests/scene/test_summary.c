// What is done with a whole scene: its bounds, scattering it, and finding it a camera.
#include "app/scene/open.h"
#include "app/scene/scatter.h"
#include "base/random.h"
#include "lib/scene/subject.h"
#include "lib/scene/summary.h"
#include "support/gltf_samples.h"
#include "support/reader_checks.h"
#include "support/scene_flaw.h"
#include "support/scenes.h"
#include "support/test.h"

static Scene random_cloud(Random *random, uint32_t vertices, uint32_t objects)
{
    Scene scene = scene_empty();
    Mesh mesh = {0};
    for (uint32_t i = 0; i < vertices; i++) {
        Vertex vertex = {0};
        for (int axis = 0; axis < 3; axis++)
            vertex.position.raw[axis] = random_between(random, 2, 5);
        arrput(mesh.vertices, vertex);
    }
    for (uint32_t i = 0; i < 3 * vertices; i++) // some vertices stay unused
        arrput(mesh.indices, random_below(random, vertices));
    arrput(scene.meshes, mesh);
    for (uint32_t i = 0; i < objects; i++) {
        Object object = {0};
        for (int k = 0; k < 12; k++)
            object.transform.rows[k / 4][k % 4] = random_between(random, -3, 3);
        arrput(scene.objects, object);
    }
    return scene;
}

TEST(bounds_are_exactly_those_of_every_vertex)
{
    const uint32_t sizes[][2] = {{1, 1}, {16, 3}, {17, 50}, {700, 1}, {700, 200}, {9, 40000}};
    Random random = {1};
    for (size_t size = 0; size < LENGTH(sizes); size++) {
        Scene scene = random_cloud(&random, sizes[size][0], sizes[size][1]);
        const Mesh *mesh = &scene.meshes[0];
        Box expected = box_empty();
        for (uint32_t object = 0; object < count_of(scene.objects); object++)
            for (uint32_t i = 0; i < count_of(mesh->indices); i++)
                expected =
                    box_with(expected, transform_point(&scene.objects[object].transform,
                                                       mesh->vertices[mesh->indices[i]].position));
        const Box found = scene_bounds(&scene);
        assert_memory_equal(&found, &expected, sizeof found);
        assert_int_equal(scene_triangle_count(&scene), sizes[size][0] * sizes[size][1]);
        scene_free(&scene);
    }
    const Scene empty = scene_empty();
    assert_true(box_is_empty(scene_bounds(&empty)));
}

TEST(copies_stand_apart_on_the_ground_each_at_its_own_phase)
{
    enum { COPIES = 50 };
    Builder (*const samples[])(void) = {sample_spinning, sample_skinned};
    for (size_t sample = 0; sample < LENGTH(samples); sample++) {
        Scene scene = read_built(samples[sample]());
        Error error;
        assert_int_equal(scatter_most_copies(&scene, (SceneCapacity){.objects = 9, .movers = 4}),
                         4);
        assert_ok(scene_scatter(&scene, COPIES, &error), error);
        assert_null(scene_flaw(&scene));
        assert_int_equal(count_of(scene.objects), COPIES);
        assert_int_equal(count_of(scene.cameras), 1);
        assert_true(scene_bounds(&scene).low.y == 0 && scene_bounds(&scene).high.y == 1);

        const vec3s middle = v3(0.5f, 0, 0);
        for (uint32_t i = 0; i < COPIES; i++) {
            const Mover *mover = &scene.movers[i];
            const vec3s foot = transform_point(&scene.objects[i].transform, middle);
            const Transform rest = mover_transform(&scene, mover, AT_REST);
            assert_point(transform_point(&rest, middle), foot, 1e-5f);
            for (uint32_t other = 0; other < i; other++) {
                const vec3s there = transform_point(&scene.objects[other].transform, middle);
                assert_true(glms_vec3_distance(foot, there) > 1);
                assert_true(mover->phase != scene.movers[other].phase);
            }
        }
        scene_free(&scene);
    }
}

TEST(a_scene_that_does_not_fit_is_refused_with_the_count_that_would)
{
    Builder builder = sample_instanced(); // of 3 objects
    const char *file = builder_save(&builder, "three.glb");
    const struct {
        SceneRequest request;
        SceneCapacity capacity;
        const char *message;
    } cases[] = {{{.name = "city"}, {20, 10}, "100000 objects are too many; at most 20 "},
                 {{.name = "crowd"}, {20, 10}, "10000 objects are too many; at most 10 "},
                 {{.name = file, .scatter = 7}, {20, 10}, "7 copies are too many; at most 6 "},
                 {{.name = file}, {2, 1}, "too many objects; at most 2 "}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        Scene scene;
        Error error;
        assert_false(scene_open(&cases[i].request, cases[i].capacity, &scene, &error));
        assert_contains(error.text, cases[i].request.name);
        assert_contains(error.text, cases[i].message);
    }
}

static Scene row_of_cubes(float scale)
{
    Scene scene = scene_of_shapes();
    for (int i = 0; i < 9; i++)
        add_at(&scene, CUBE, 0, v3(3 * scale * (float)i, 0, 0), scale);
    return scene;
}

TEST(the_subject_leaves_out_far_specks_and_nothing_else)
{
    Scene scene = row_of_cubes(1);
    add_at(&scene, CUBE, 0, v3(0, 300, 0), 1);
    const Box near = scene_bounds(&scene);
    assert_int_equal(scene_subject(&scene, near).strays, 0);

    add_at(&scene, CUBE, 0, v3(1e6f, 0, 0), 1);
    add_at(&scene, CUBE, 0, v3(0, 0, -1e30f), 1);
    const Subject subject = scene_subject(&scene, scene_bounds(&scene));
    assert_int_equal(subject.strays, 2);
    assert_memory_equal(&subject.bounds, &near, sizeof near);

    assert_true(scene_scatter(&scene, 2, &(Error){""}));
    assert_true(glms_vec3_norm(scene.cameras[0].eye) < 1e4f);

    add_at(&scene, CUBE, 0, v3(0, -1e29f, 0), 1e29f); // the ground that they all stand on
    assert_int_equal(scene_subject(&scene, scene_bounds(&scene)).strays, 0);
    scene_free(&scene);
}

TEST(a_scene_too_large_or_small_for_floats_gets_no_camera)
{
    const float scales[] = {1e-24f, 1e-15f, 1e15f, 1e24f};
    for (size_t i = 0; i < LENGTH(scales); i++) {
        Scene scene = row_of_cubes(scales[i]);
        assert_int_equal(scene_camera(&scene, &(CameraRequest){0}, 1, &(Camera){0}, &(Error){""}),
                         i == 1 || i == 2);
        scene_free(&scene);
    }
}

TEST(an_angle_gives_an_orthographic_camera_a_near_plane_wherever_it_stands)
{
    const float places[] = {0, 2, 20000};
    for (size_t i = 0; i < LENGTH(places); i++) {
        Scene scene = row_of_cubes(1);
        arrput(scene.cameras, ((Camera){.eye = v3(places[i], 0, 0), .half_height = 2, .far = 10}));
        Camera camera;
        Error error;
        assert_ok(scene_camera(&scene, &(CameraRequest){.fov = 1}, 1, &camera, &error), error);
        assert_true(camera.fov == 1 && camera.near > 0 && camera.near < 0.01f && camera.far == 10);
        scene_free(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bounds_are_exactly_those_of_every_vertex),
        cmocka_unit_test(copies_stand_apart_on_the_ground_each_at_its_own_phase),
        cmocka_unit_test(a_scene_that_does_not_fit_is_refused_with_the_count_that_would),
        cmocka_unit_test(the_subject_leaves_out_far_specks_and_nothing_else),
        cmocka_unit_test(a_scene_too_large_or_small_for_floats_gets_no_camera),
        cmocka_unit_test(an_angle_gives_an_orthographic_camera_a_near_plane_wherever_it_stands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
