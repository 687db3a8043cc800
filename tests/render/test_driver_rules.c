// What happens at a driver's limits.
#include "support/clips.h"
#include "support/drawing.h"

// With buffers of at most `bytes`. It must fail each time, and not only when the buffer is made.
static void assert_always_refused(LoadedScene *loaded, const Method *method, uint64_t bytes,
                                  const char *why)
{
    Capabilities *can = &loaded->renderer->gpu.gl->can;
    const uint64_t real = can->storage_block_bytes;
    Settings settings = plain_settings(method);
    settings.show = SHOW_IDS;
    const Viewpoint viewpoint = viewpoint_from_origin(256, 256);
    for (int frame = 0; frame < 2; frame++) {
        Error error;
        can->storage_block_bytes = bytes;
        const bool ok = loaded_scene_draw(loaded, &settings, &viewpoint, &error);
        can->storage_block_bytes = real;
        gl_check(loaded->renderer->gpu.gl, &(Error){""});
        assert_false(ok);
        assert_contains(error.text, why);
    }
    assert_true(gpu_draw(loaded, &settings, &viewpoint).drawn_objects > 0);
}

TEST(an_animation_that_does_not_fit_fails_every_frame)
{
    Scene scene = scene_of_shapes();
    vec3s path[2000];
    for (size_t key = 0; key < LENGTH(path); key++)
        path[key] = v3(0, 0, -4);
    const Joint joint = add_sliding_joint(&scene, path, LENGTH(path));
    add_resting_mover(&scene, (Mover){.object = add_object(&scene, CUBE, 0, transform_identity()),
                                      .clip = add_clip(&scene, &joint, 1, NULL, 0),
                                      .outer = transform_identity(),
                                      .inner = transform_identity()});
    assert_always_refused(gpu_load(scene), &MULTIDRAW, 1 << 14, "the animation keys need");
}

static LoadedScene *one_cube(void)
{
    Scene scene = scene_of_shapes();
    add_at(&scene, CUBE, 0, v3(0, 0, -4), 1);
    return gpu_load(scene);
}

TEST(a_visibility_buffer_that_does_not_fit_fails_every_frame)
{
    LoadedScene *loaded = one_cube();
    gpu_require(loaded, &COMPUTE_RASTER);
    assert_always_refused(loaded, &COMPUTE_RASTER, 1 << 18, "the visibility buffer's pixels need");
}

TEST(objects_are_drawn_whole_if_the_clusters_copy_of_the_indices_does_not_fit)
{
    const Method *const methods[] = {&MULTIDRAW, &COMPUTE_RASTER};
    for (int i = 0; i < 1 + gpu_can()->atomics_64; i++) {
        Scene scene = scene_of_shapes();
        scene.materials[0].double_sided = true;
        add_at(&scene, BALL, 0, v3(0, 0, -2), 1);
        LoadedScene *loaded = gpu_load(scene);
        const Layout *layout = &loaded->layout;
        Capabilities *can = &loaded->renderer->gpu.gl->can;
        const uint64_t real = can->storage_block_bytes;
        can->storage_block_bytes = MAX(bytes_of(layout->vertices), bytes_of(layout->indices));
        const bool copy_fits = 2 * bytes_of(layout->indices) < can->storage_block_bytes;
        force_clusters(loaded->renderer, NULL);
        can->storage_block_bytes = real;
        assert_false(copy_fits);

        Settings settings = plain_settings(methods[i]);
        settings.show = SHOW_IDS;
        const Viewpoint viewpoint = viewpoint_from_origin(64, 64);
        Picture picture = picture_take(loaded, &settings, &viewpoint);
        assert_int_equal(picture.report.clusters_tested, 0);
        assert_true(picture.depth[32 * 64 + 32] > 0);
        picture_free(&picture);
    }
}

TEST(no_object_is_lost_where_the_driver_allows_few_instances)
{
    Scene scene = scene_of_shapes();
    for (int i = -3; i <= 3; i++)
        add_at(&scene, BALL, 0, v3(2.5f * (float)i, 0, -10), 1);
    Capabilities *can = &gpu_programs()->gl->can;
    const uint32_t real = can->most_clustered_instances;
    can->most_clustered_instances = 2;
    LoadedScene *loaded = gpu_load(scene);
    can->most_clustered_instances = real;
    Settings settings = plain_settings(&MULTIDRAW);
    settings.show = SHOW_IDS;
    settings.cull = CULL_CORE;
    const Viewpoint viewpoint = viewpoint_from_origin(128, 128);
    Picture whole = picture_take(loaded, &settings, &viewpoint);
    force_clusters(loaded->renderer, NULL);
    settings.cull |= CULL_CLUSTER;
    assert_int_equal(pixels_changed(loaded, &settings, &viewpoint, &whole), 0);
    const FrameReport report = gpu_draw(loaded, &settings, &viewpoint);
    assert_int_equal(loaded->renderer->scene.limits.instances, 2);
    assert_true(report.clusters_tested > 0 && report.drawn_objects == 7);
    picture_free(&whole);
}

TEST(the_widest_picture_has_a_pyramid)
{
    LoadedScene *loaded = one_cube();
    Settings settings = plain_settings(&MULTIDRAW);
    settings.show = SHOW_IDS;
    const Viewpoint viewpoint = viewpoint_from_origin(gpu_can()->texture_size, 4);
    for (int frame = 0; frame < 2; frame++)
        assert_int_equal(gpu_draw(loaded, &settings, &viewpoint).drawn_objects, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_animation_that_does_not_fit_fails_every_frame),
        cmocka_unit_test(a_visibility_buffer_that_does_not_fit_fails_every_frame),
        cmocka_unit_test(objects_are_drawn_whole_if_the_clusters_copy_of_the_indices_does_not_fit),
        cmocka_unit_test(no_object_is_lost_where_the_driver_allows_few_instances),
        cmocka_unit_test(the_widest_picture_has_a_pyramid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
