// The picture's last passes: exposure, the tone map and anti-aliasing.
#include "support/drawing.h"

#include "app/methods/methods.h"
#include "support/clips.h"

enum { SIDE = 48, FINER = 8 };

static Settings smooth_settings(const Method *method)
{
    Settings settings = plain_settings(method);
    settings.aa = true;
    settings.lod_error = 0;
    return settings;
}

static Image draw_times(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                        int frames)
{
    for (int i = 0; i < frames; i++)
        gpu_draw(loaded, settings, viewpoint);
    return renderer_read_color(loaded->renderer);
}

static Image finished_picture(LoadedScene *loaded, const Settings *settings,
                              const Viewpoint *viewpoint)
{
    antialiasing_restart(&loaded->renderer->state->antialiasing);
    return draw_times(loaded, settings, viewpoint, AA_SAMPLES);
}

static double linear_red(const Image *image, size_t x, size_t y)
{
    const double code = image->pixels[4 * (y * image->width + x)] / 255.0;
    return code < 0.04045 ? code / 12.92 : pow((code + 0.055) / 1.055, 2.4);
}

// The root of the mean square, against the mean of each pixel's share of a finer picture.
static double error_against(const Image *image, const Image *fine)
{
    double squares = 0;
    for (size_t y = 0; y < SIDE; y++)
        for (size_t x = 0; x < SIDE; x++) {
            double mean = 0;
            for (size_t i = 0; i < (size_t)FINER * FINER; i++)
                mean += linear_red(fine, x * FINER + i % FINER, y * FINER + i / FINER);
            squares += pow(mean / (FINER * FINER) - linear_red(image, x, y), 2);
        }
    return sqrt(squares / (SIDE * SIDE));
}

// White bars from a third of a pixel to a pixel wide, slanted in front of a black wall.
static Scene thin_bars(void)
{
    Scene scene = scene_of_shapes();
    add_at(&scene, QUAD, add_tint(&scene, v3(0, 0, 0), 1), v3(0, 0, -20), 100);
    const uint32_t white = add_tint(&scene, v3(1, 1, 1), 1);
    for (int i = 0; i < 12; i++) {
        const float half_width = (0.33f + 0.06f * (float)i) * 10 / SIDE;
        Transform bar = placed(v3(1.5f * (float)i - 8.3f, 0, -10), v3(half_width, 12, 1));
        bar.rows[0][1] = 0.4f * (float)i - 2.3f;
        add_object(&scene, QUAD, white, bar);
    }
    return scene;
}

TEST(thin_slanted_bars_have_under_half_the_error_with_every_method)
{
    LoadedScene *loaded = gpu_load(thin_bars());
    const Viewpoint viewpoint = viewpoint_from_origin(SIDE, SIDE),
                    fine_viewpoint = viewpoint_from_origin(FINER * SIDE, FINER * SIDE);
    const Settings plain = plain_settings(&MULTIDRAW);
    const Image fine = draw_times(loaded, &plain, &fine_viewpoint, 1),
                jagged = draw_times(loaded, &plain, &viewpoint, 1);
    for (const Method *const *method = METHODS; *method; method++) {
        if (!method_can_run(*method, loaded->renderer, &(Error){""}))
            continue;
        const Settings settings = smooth_settings(*method);
        const Image smooth = finished_picture(loaded, &settings, &viewpoint);
        const double share = error_against(&smooth, &fine) / error_against(&jagged, &fine);
        print_message("%s: %.2f of the error\n", (*method)->name, share);
        assert_true(share < 0.5);
        free(smooth.pixels);
    }
    free(fine.pixels);
    free(jagged.pixels);
}

// Of the last of some frames, as a share of the error without anti-aliasing.
static double error_in_motion(LoadedScene *loaded, float turn, bool animated)
{
    enum { FRAMES = 12 };
    const Settings plain = plain_settings(&MULTIDRAW), settings = smooth_settings(&MULTIDRAW);
    Viewpoint viewpoint = viewpoint_from_origin(SIDE, SIDE);
    viewpoint.animated = animated;
    for (int frame = 0; frame < FRAMES; frame++) {
        viewpoint = viewpoint_after(viewpoint, 1, turn);
        gpu_draw(loaded, &settings, &viewpoint);
    }
    const Image smooth = renderer_read_color(loaded->renderer);
    const Image jagged = draw_times(loaded, &plain, &viewpoint, 1);
    viewpoint.width = viewpoint.height = FINER * SIDE;
    const Image fine = draw_times(loaded, &plain, &viewpoint, 1);
    const double share = error_against(&smooth, &fine) / error_against(&jagged, &fine);
    print_message("%.2f of the error\n", share);
    free(smooth.pixels);
    free(jagged.pixels);
    free(fine.pixels);
    return share;
}

TEST(the_bars_stay_smoother_while_the_camera_turns)
{
    // A bar that slips between the samples loses its history.
    assert_true(error_in_motion(gpu_load(thin_bars()), 0.01f, false) < 0.8);
}

TEST(the_bars_stay_smoother_while_they_move)
{
    Scene scene = thin_bars();
    const Joint joint = add_sliding_joint(&scene, (vec3s[]){v3(-6, 0, 0), v3(30, 0, 0)}, 2);
    const uint32_t clip = add_clip(&scene, &joint, 1, NULL, 0); // 1.4 pixels a frame
    for (uint32_t bar = 1; bar < count_of(scene.objects); bar++)
        add_resting_mover(
            &scene, (Mover){transform_identity(), scene.objects[bar].transform, bar, clip, 0});
    assert_true(error_in_motion(gpu_load(scene), 0, true) < 0.8);
}

TEST(a_still_camera_gives_the_same_still_picture_wherever_it_came_from)
{
    LoadedScene *loaded = gpu_load(thin_bars());
    const Viewpoint viewpoint = viewpoint_from_origin(SIDE, SIDE);
    Settings settings = smooth_settings(&MULTIDRAW);
    settings.ao = settings.shadows = true;
    const Image fresh = finished_picture(loaded, &settings, &viewpoint);
    for (uint32_t frame = 3; frame > 0; frame--) {
        const Viewpoint turned = viewpoint_after(viewpoint, frame, 0.01f);
        gpu_draw(loaded, &settings, &turned);
    }
    gpu_draw(loaded, &settings, &viewpoint);
    for (int frames = AA_SAMPLES; frames < 3 * AA_SAMPLES; frames++) {
        const Image later =
            draw_times(loaded, &settings, &viewpoint, frames == AA_SAMPLES ? frames : 1);
        assert_true(share_differing(&fresh, &later, 0) == 0);
        free(later.pixels);
    }
    free(fresh.pixels);
}

// How many pixels show some of the red square: all else is grey.
static uint32_t count_red(LoadedScene *loaded)
{
    const Image image = renderer_read_color(loaded->renderer);
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++)
        count += image.pixels[4 * i] > image.pixels[4 * i + 1] + 2;
    free(image.pixels);
    return count;
}

// A square of 6 pixels, which may touch a seventh column, with a rim of one.
enum { LEAST_RED = 6 * 6, MOST_RED = 9 * 8 };

static Scene bars_and_red_square(void)
{
    Scene scene = thin_bars();
    add_at(&scene, QUAD, add_tint(&scene, v3(1, 0, 0), 1), v3(-3, 0, -5), 6 * 5.0f / SIDE);
    return scene;
}

TEST(a_moving_object_leaves_no_trail_even_if_nobody_reports_it)
{
    LoadedScene *loaded = gpu_load(bars_and_red_square());
    const Viewpoint viewpoint = viewpoint_from_origin(SIDE, SIDE);
    const Settings settings = smooth_settings(&MULTIDRAW);
    free(draw_times(loaded, &settings, &viewpoint, 2 * AA_SAMPLES).pixels);
    uint32_t *stored_at = layout_stored_at(&loaded->layout);
    const uint32_t index = stored_at[count_of(loaded->scene.objects) - 1];
    GpuObject square = loaded->layout.objects[index];
    for (int frame = 0; frame < 10; frame++) {
        square.rows[0].w += 0.5f; // 2.4 pixels
        buffer_write(&loaded->renderer->gpu, loaded->renderer->scene.objects, index * sizeof square,
                     &square, sizeof square);
        gpu_draw(loaded, &settings, &viewpoint);
        assert_in_range(count_red(loaded), LEAST_RED, MOST_RED);
    }
    free(stored_at);
}

TEST(nothing_is_left_of_the_last_picture_after_a_jump)
{
    LoadedScene *loaded = gpu_load(bars_and_red_square());
    Viewpoint viewpoint = viewpoint_from_origin(SIDE, SIDE);
    const Settings settings = smooth_settings(&MULTIDRAW);
    free(finished_picture(loaded, &settings, &viewpoint).pixels);
    viewpoint.camera.eye.x = -5; // the square moves twice as far as the bars
    gpu_draw(loaded, &settings, &viewpoint);
    assert_in_range(count_red(loaded), LEAST_RED, MOST_RED);
    viewpoint.camera.eye.x = 5; // and out of view
    gpu_draw(loaded, &settings, &viewpoint);
    assert_int_equal(count_red(loaded), 0);
}

TEST(exposure_scales_what_is_lit_and_leaves_unlit_colours_as_authored)
{
    Scene scene = scene_of_shapes();
    add_at(&scene, QUAD, add_material(&scene, material_plain(v3(0.1f, 0.1f, 0.1f))), v3(-5, 0, -5),
           5);
    add_at(&scene, QUAD, add_tint(&scene, v3(1, 0.2158605f, 0), 1), v3(5, 0, -5), 5);
    LoadedScene *loaded = gpu_load(scene);
    const Viewpoint viewpoint = viewpoint_from_origin(SIDE, SIDE);
    Settings settings = smooth_settings(&MULTIDRAW);
    double reds[2];
    for (int i = 0; i < 2; i++) {
        settings.exposure = (float)i - 1;
        const Image image = finished_picture(loaded, &settings, &viewpoint);
        reds[i] = linear_red(&image, 10, 24);
        assert_memory_equal(&image.pixels[(size_t)4 * (24 * SIDE + 36)], ((uint8_t[]){255, 128, 0}),
                            3);
        free(image.pixels);
    }
    assert_true(fabs(reds[1] / reds[0] - 2) < 0.1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thin_slanted_bars_have_under_half_the_error_with_every_method),
        cmocka_unit_test(the_bars_stay_smoother_while_the_camera_turns),
        cmocka_unit_test(the_bars_stay_smoother_while_they_move),
        cmocka_unit_test(a_still_camera_gives_the_same_still_picture_wherever_it_came_from),
        cmocka_unit_test(a_moving_object_leaves_no_trail_even_if_nobody_reports_it),
        cmocka_unit_test(nothing_is_left_of_the_last_picture_after_a_jump),
        cmocka_unit_test(exposure_scales_what_is_lit_and_leaves_unlit_colours_as_authored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
