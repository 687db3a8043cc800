// The cluster stage's last step, on scenes with many triangles at each pixel.
#include "support/drawing.h"

static Settings exact_settings(void)
{
    Settings settings = plain_settings(&MULTIDRAW);
    settings.lod_error = 0;
    return settings;
}

// The first frame from each camera has to find most triangles in its second phase.
TEST(occluders_and_loose_triangles_change_no_shaded_pixel)
{
    LoadedScene *loaded = gpu_load(random_scene(5, 400));
    force_clusters(loaded->renderer, NULL);
    Settings culled = exact_settings(), whole = culled;
    whole.cull = CULL_FRUSTUM;
    for (int turn = 0; turn < 4; turn++) {
        Viewpoint viewpoint = viewpoint_from_origin(101, 67);
        viewpoint.camera = camera_turned(viewpoint.camera, 1.3f * (float)turn);
        Picture few = picture_take(loaded, &culled, &viewpoint);
        Picture all = picture_take(loaded, &whole, &viewpoint);
        assert_memory_equal(few.depth, all.depth, sizeof(float[101][67]));
        assert_true(share_differing(&few.color, &all.color, 0) < 0.001); // depths can tie
        picture_free(&few);
        picture_free(&all);
    }
}

// A first frame's pyramid hides nothing, so what occlusion culling drops there is the occluders'
// work.
TEST(the_hardware_gets_only_the_nearest_triangles)
{
    LoadedScene *loaded = gpu_load(random_scene(5, 3000));
    force_clusters(loaded->renderer, NULL);
    Settings settings = exact_settings();
    const Viewpoint viewpoint = viewpoint_from_origin(48, 32);
    const FrameReport few = gpu_draw(loaded, &settings, &viewpoint);
    settings.cull &= ~(uint32_t)CULL_OCCLUSION;
    const FrameReport many = gpu_draw(loaded, &settings, &viewpoint);
    assert_in_range(few.drawn_triangles, 50, many.drawn_triangles * 2 / 3);
}

// A view of data shades in its draws, so it has no loose triangles.
TEST(small_opaque_objects_need_no_commands_in_a_shaded_picture)
{
    LoadedScene *loaded = gpu_load(random_scene(5, 1000));
    force_clusters(loaded->renderer, NULL);
    Settings settings = exact_settings();
    const Viewpoint viewpoint = viewpoint_from_origin(96, 64);
    gpu_draw(loaded, &settings, &viewpoint);
    const FrameReport shaded = gpu_draw(loaded, &settings, &viewpoint);
    settings.show = SHOW_IDS;
    const FrameReport ids = gpu_draw(loaded, &settings, &viewpoint);
    assert_int_equal(shaded.drawn_triangles, ids.drawn_triangles);
    assert_in_range(shaded.commands, 1, ids.commands * 2 / 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(occluders_and_loose_triangles_change_no_shaded_pixel),
        cmocka_unit_test(the_hardware_gets_only_the_nearest_triangles),
        cmocka_unit_test(small_opaque_objects_need_no_commands_in_a_shaded_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
