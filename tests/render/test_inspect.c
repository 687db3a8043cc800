#include "support/cli.h"
#include "support/gpu.h"
#include "support/meshes.h"
#include "support/scenes.h"

#include <string.h>

#include "app/inspect/command_log.h"
#include "app/inspect/inspect.h"
#include "app/methods/methods.h"
#include "lib/layout/reference.h"
#include "shared/inspect.h"

enum { WIDTH = 161, HEIGHT = 91, WALLS = 3, BALLS = 400 };

static const uint32_t HEAT[] = {HEAT_COLORS};
static Image picture;

// Walls one behind the other in the middle of the picture, and balls all round the camera.
static LoadedScene *open_yard(uint32_t balls)
{
    Scene scene = scene_empty();
    arrput(scene.materials, material_plain(v3(1, 1, 1)));
    arrput(scene.meshes, make_cube(1));
    arrput(scene.meshes, make_bumpy_ball(4, BALL_SMOOTH));
    for (int i = 0; i < WALLS; i++)
        add_object(&scene, 0, 0, placed(v3(0, 0, -10 - 10 * (float)i), v3(3, 2, 0.1f)));
    for (uint32_t i = 0; i < balls; i++) {
        const float turn = 2.4f * (float)i, distance = 4 + 0.15f * (float)i;
        add_at(&scene, 1, 0, v3(distance * sinf(turn), -1.5f, distance * cosf(turn)), 0.5f);
    }
    scene.draw_distance = 45;
    return gpu_load(scene);
}

static Viewpoint yard_viewpoint(void)
{
    return (Viewpoint){.camera = camera_looking_at(v3(0, 0, 0), v3(0, 0, -1), 0.9f, 0.1f),
                       .width = WIDTH,
                       .height = HEIGHT};
}

static Settings showing(Show show)
{
    Settings settings = settings_default();
    settings.show = show;
    settings.shadows = false;
    return settings;
}

// Twice, so that occlusion culling has settled. It leaves the result in `picture`.
static FrameReport inspect(LoadedScene *loaded, const Settings *settings, uint32_t hi_z_level)
{
    Renderer *r = loaded->renderer;
    const Viewpoint viewpoint = yard_viewpoint();
    const Inspection inspection = {inspect_observer(r, settings, &viewpoint, &(CameraRequest){0}),
                                   .hi_z_level = hi_z_level};
    Error error;
    for (int frame = 0; frame < 2; frame++)
        assert_ok(inspect_draw(loaded, settings, &viewpoint, &inspection, &error), error);
    const FrameReport report = reports_take_last(&r->reports);
    free(picture.pixels);
    picture = renderer_read_color(r);
    assert_ok(gl_check(r->gpu.gl, &error), error);
    return report;
}

static uint32_t color_at(uint32_t x, uint32_t y)
{
    const uint8_t *pixel = &picture.pixels[4 * ((size_t)y * WIDTH + x)];
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

static vec3s hue_of(uint32_t color)
{
    return glms_vec3_normalize(
        v3((float)(color >> 16), (float)(color >> 8 & 255), (float)(color & 255)));
}

// Whatever the lighting has done to their brightness.
static uint32_t pixels_of_hue(uint32_t color)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++)
        count += glms_vec3_distance(hue_of(color_at(i % WIDTH, i / WIDTH)), hue_of(color)) < 0.06f;
    return count;
}

static void check_fates(LoadedScene *loaded, const Settings *settings, const FrameReport *report)
{
    const Layout *layout = &loaded->layout;
    const Viewpoint viewpoint = yard_viewpoint();
    const View view = frame_view(loaded->renderer, settings, &viewpoint);
    uint32_t fates[WALLS + BALLS], counts[4] = {0};
    buffer_read(&loaded->renderer->gpu, loaded->renderer->inspected.fates, 0, sizeof fates, fates);
    for (uint32_t i = 0; i < LENGTH(fates); i++) {
        assert_in_range(fates[i], 0, 3);
        counts[fates[i]]++;
        const Fate fate = reference_cull(layout, &view.gpu, &layout->objects[i]).fate;
        assert_int_equal(fates[i] == FATE_OUTSIDE_FRUSTUM, fate == OUTSIDE_FRUSTUM);
        if (!settings->method->submits_all)
            assert_int_equal(fates[i] == FATE_TOO_FAR, fate == TOO_FAR);
    }
    assert_int_equal(counts[FATE_DRAWN], report->drawn_objects);
    assert_int_equal(counts[FATE_OCCLUDED], report->occluded);
    assert_int_equal(counts[FATE_TOO_FAR], report->too_far);
    assert_int_equal(counts[FATE_OUTSIDE_FRUSTUM], report->outside_frustum);
}

TEST(frozen_colours_are_what_each_method_decided)
{
    LoadedScene *loaded = open_yard(BALLS);
    for (const Method *const *method = METHODS; *method; method++) {
        Settings settings = showing(SHOW_FROZEN);
        settings.method = *method;
        if (!method_can_run(*method, loaded->renderer, &(Error){""}))
            continue;
        const FrameReport report = inspect(loaded, &settings, 0);
        check_fates(loaded, &settings, &report);
    }
}

TEST(watching_a_frozen_camera_does_not_change_its_frame)
{
    static const uint32_t FATES[] = {FATE_COLORS};
    LoadedScene *loaded = open_yard(BALLS);
    const Settings plain = showing(SHOW_SHADED), frozen = showing(SHOW_FROZEN);
    const FrameReport unwatched = inspect(loaded, &plain, 0), watched = inspect(loaded, &frozen, 0);
    assert_int_equal(watched.draw_calls, unwatched.draw_calls);
    assert_int_equal(watched.drawn_triangles, unwatched.drawn_triangles);
    assert_int_equal(watched.occluded, unwatched.occluded);
    assert_true(watched.occluded > WALLS && watched.too_far > 0);
    assert_true(pixels_of_hue(FATES[FATE_DRAWN]) > 10 && pixels_of_hue(FATES[FATE_OCCLUDED]) > 10);
}

TEST(overdraw_counts_hidden_fragments_and_occlusion_culling_removes_them)
{
    LoadedScene *loaded = open_yard(0);
    Settings settings = showing(SHOW_OVERDRAW);
    inspect(loaded, &settings, 0);
    assert_int_equal(color_at(WIDTH / 2 + 3, HEIGHT / 2), HEAT[0]);
    settings.cull = CULL_CORE;
    inspect(loaded, &settings, 0);
    assert_int_equal(color_at(WIDTH / 2 + 3, HEIGHT / 2), HEAT[WALLS - 1]);
}

TEST(lod_and_batch_colours_follow_the_allowed_error)
{
    static const uint32_t LODS[] = {LOD_COLORS};
    LoadedScene *loaded = open_yard(BALLS);
    uint32_t coarse_pixels[2] = {0}, wall_colors[2];
    for (int i = 0; i < 2; i++) {
        Settings settings = showing(SHOW_LOD);
        settings.lod_error = (float)i;
        inspect(loaded, &settings, 0);
        for (size_t level = 1; level < LENGTH(LODS); level++)
            coarse_pixels[i] += pixels_of_hue(LODS[level]);
        settings.show = SHOW_BATCH;
        inspect(loaded, &settings, 0);
        wall_colors[i] = color_at(WIDTH / 2, HEIGHT / 2);
    }
    assert_int_equal(coarse_pixels[0], 0);
    assert_true(coarse_pixels[1] > 50);
    assert_int_equal(wall_colors[0], wall_colors[1]);
    assert_true(pixels_of_hue(wall_colors[0]) < 60 * 40); // the wall's, and no ball's
}

// Side by side, in the middle row.
static uint32_t green_of_three(uint32_t x)
{
    uint32_t sum = 0;
    for (uint32_t i = x - 1; i <= x + 1; i++)
        sum += color_at(i, HEIGHT / 2) >> 8 & 255;
    return sum;
}

TEST(bounds_outline_what_is_drawn)
{
    const Settings settings = showing(SHOW_BOUNDS);
    LoadedScene *loaded = open_yard(0);
    const FrameReport report = inspect(loaded, &settings, 0);
    DrawArraysCommand command;
    buffer_read(&loaded->renderer->gpu, loaded->inspector.boxed, 0, sizeof command, &command);
    assert_int_equal(command.instance_count, report.drawn_objects);

    // The near wall's right edge is 3 / 9.9 off the axis.
    const uint32_t edge = (uint32_t)(WIDTH / 2.0f + HEIGHT / 2.0f * 3 / 9.9f / tanf(0.45f));
    assert_true(green_of_three(edge) > green_of_three(edge - 6) + 50);
}

static uint32_t pixels_with_depth(void)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++)
        count += color_at(i % WIDTH, i / WIDTH) >> 16 > 0x40;
    return count;
}

TEST(each_hi_z_level_holds_less_than_the_one_below)
{
    LoadedScene *loaded = open_yard(0);
    Settings settings = showing(SHOW_HI_Z);
    uint32_t below = WIDTH * HEIGHT;
    for (uint32_t level = 0; level < 5; level++) {
        settings.cull =
            level % 2 ? CULL_ALL : CULL_CORE; // the view builds it if the frame does not
        inspect(loaded, &settings, level);
        const uint32_t covered = pixels_with_depth();
        assert_in_range(covered, 1, level == 1 ? below : below - 1); // the wall's sizes may be even
        assert_int_equal(covered % (1u << 2 * level), 0);
        below = covered;
    }
}

TEST(an_empty_scene_can_be_inspected)
{
    LoadedScene *loaded = gpu_load(scene_empty());
    for (Show show = SHOW_FROZEN; show_is_inspection(show); show++) {
        const Settings settings = showing(show);
        assert_int_equal(inspect(loaded, &settings, 15).drawn_objects, 0);
    }
}

TEST(the_command_log_outlives_a_full_ring_and_keeps_to_its_limit)
{
    LoadedScene *loaded = open_yard(BALLS);
    Settings settings = showing(SHOW_IDS);
    settings.cull = CULL_CORE;
    const Viewpoint viewpoint = yard_viewpoint();
    command_log_watch(loaded->command_log, 2);
    FrameReport report = {0};
    for (int frame = 0; frame < 8; frame++) {
        report = gpu_draw(loaded, &settings, &viewpoint);
        command_log_end_frame(loaded->command_log);
    }
    const LoggedDraw *draws = command_log_read(loaded->command_log, false);
    assert_int_equal(count_of(draws), 1);
    assert_true(report.commands > 2);
    assert_int_equal(draws[0].count, report.commands);
    assert_int_equal(count_of(draws[0].commands), 2);
}

#define GRID "grid", "--objects", "900", "--batches", "5", "--size", "64x48"

TEST(the_dumped_commands_add_up_to_the_frame)
{
    gpu_programs();
    const json_t *frame =
        output_json(onedraw("render", GRID, "--commands", "--json", "--show", "frozen"));
    const json_t *draws = json_object_get(frame, "draws");
    json_int_t calls = 0, objects = 0, triangles = 0;
    for (size_t i = 0; i < json_array_size(draws); i++) {
        const json_t *draw = json_array_get(draws, i),
                     *commands = json_object_get(draw, "commands");
        assert_int_equal(json_array_size(commands), number_in(draw, "count"));
        const bool is_camera =
            strcmp(json_string_value(json_object_get(draw, "view")), "camera") == 0;
        calls += is_camera || gpu_can()->software; // on a GPU, compute draws the shadows' commands
        if (!is_camera)
            continue;
        for (size_t row = 0; row < json_array_size(commands); row++) {
            const json_t *command = json_array_get(commands, row);
            objects += number_in(command, "instance_count");
            triangles +=
                number_in(command, "instance_count") * number_in(command, "index_count") / 3;
        }
    }
    assert_true(objects > 0);
    assert_int_equal(calls, number_in(frame, "draw_calls"));
    assert_int_equal(objects, number_in(frame, "drawn_objects"));
    assert_int_equal(triangles, number_in(frame, "drawn_triangles"));

    const Finished *text = onedraw("render", GRID, "--commands", "--core", "--show", "ids");
    assert_status(text, 0);
    assert_contains(text->output, "buffer 1, camera: draw count 5\n");
}

TEST(options_that_would_do_nothing_are_refused)
{
    gpu_programs();
    const char *path = scratch_path("picture.png");
    assert_refused(onedraw("bench", "--show", "frozen"), 2, "is for `view` and `render`");
    assert_refused(onedraw("render", "-o", path, "--hi-z-level", "2"), 2, "is for --show hi-z");
    assert_refused(onedraw("render", "-o", path, "--observer-eye", "1,2,3"), 2, "--show frozen");
    assert_refused(onedraw("render", GRID, "-o", path, "--show", "hi-z", "--hi-z-level", "9"), 1,
                   "the pyramid's top is level 5");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frozen_colours_are_what_each_method_decided),
        cmocka_unit_test(watching_a_frozen_camera_does_not_change_its_frame),
        cmocka_unit_test(overdraw_counts_hidden_fragments_and_occlusion_culling_removes_them),
        cmocka_unit_test(lod_and_batch_colours_follow_the_allowed_error),
        cmocka_unit_test(bounds_outline_what_is_drawn),
        cmocka_unit_test(each_hi_z_level_holds_less_than_the_one_below),
        cmocka_unit_test(an_empty_scene_can_be_inspected),
        cmocka_unit_test(the_command_log_outlives_a_full_ring_and_keeps_to_its_limit),
        cmocka_unit_test(the_dumped_commands_add_up_to_the_frame),
        cmocka_unit_test(options_that_would_do_nothing_are_refused),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free(picture.pixels);
    return failed;
}
