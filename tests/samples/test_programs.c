// The samples as a user runs them, each built in a copy of its folder.
#include <string.h>

#include <stb/stb_image.h>

#include "support/desktop.h"

#define ONE_CALL SAMPLE_COPIES "/one_call/one_call"
#define EMBED SAMPLE_COPIES "/embed/embed"
#define WEBGPU SAMPLE_COPIES "/webgpu/webgpu"

// Only `embed` is built with the sanitizers. The other two would be the very programs that the
// plain tests run.
static void need_plain_build(void)
{
#ifdef __SANITIZE_ADDRESS__
    skip_unless(false, "plain-build");
#endif
}

static void need_webgpu(void)
{
    need_plain_build();
#ifndef HAS_WEBGPU
    skip_unless(false, "webgpu");
#endif
}

// Returns what it printed as errors, which the caller frees.
static char *run_without_display(const char *program, const char *argument, int status)
{
    const Finished run = os_run(
        (const char *[]){"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", program, argument, NULL},
        120);
    if (run.status != status)
        stop_test("%s ended with %d: %s", program, run.status, run.errors);
    free(run.output);
    return run.errors;
}

static Image saved_by(const char *program)
{
    const char *path = scratch_path("frame.png");
    remove(path);
    free(run_without_display(program, path, 0));
    int width = 0, height = 0;
    uint8_t *pixels = stbi_load(path, &width, &height, NULL, 4);
    assert_non_null(pixels);
    return (Image){.width = (uint32_t)width, .height = (uint32_t)height, .pixels = pixels};
}

// True of the whole flight: little green at the top, much green below, and no holes.
static bool shows_island(const Image *image)
{
    const size_t count = (size_t)image->width * image->height;
    size_t green_above = 0, green_below = 0, black = 0;
    for (size_t i = 0; i < count; i++) {
        const uint8_t *rgb = &image->pixels[4 * i];
        const bool green = rgb[1] > rgb[0] + 20 && rgb[1] > rgb[2] + 20;
        green_above += green && i < count / 5;
        green_below += green && i >= count / 2;
        black += rgb[0] + rgb[1] + rgb[2] == 0;
    }
    return green_below > count / 20 && green_above < count / 200 && black == 0;
}

// Embed's camera keeps the red ball in the middle, and looks down on the cyan ring around it. So
// the middle column meets the ball and then the ring, whose far side only the library's depth can
// hide.
static bool shows_ball_in_ring(const Image *image)
{
    uint32_t ball = 0, ring_in_front = 0, ring_behind = 0;
    for (uint32_t y = 0; y < image->height; y++) {
        const uint8_t *rgb = &image->pixels[4 * ((size_t)y * image->width + image->width / 2)];
        const bool ring = rgb[0] == 102 && rgb[1] == 255 && rgb[2] == 255;
        ball += rgb[0] > 3 * rgb[1] / 2 && rgb[0] > 3 * rgb[2] / 2;
        *(y > image->height / 2 ? &ring_in_front : &ring_behind) += ring;
    }
    return ball > image->height / 8 && ring_in_front > 0 && ring_behind == 0;
}

TEST(embed_saves_its_ring_among_the_objects_of_the_library)
{
    const Image image = saved_by(EMBED);
    assert_true(shows_ball_in_ring(&image));
    stbi_image_free(image.pixels);
}

static Image gl; // one_call's picture, which two tests use

TEST(one_call_saves_the_island)
{
    need_plain_build();
    gl = saved_by(ONE_CALL);
    assert_true(shows_island(&gl));
}

TEST(both_samples_save_the_same_picture)
{
    need_webgpu();
    const Image webgpu = saved_by(WEBGPU);
    assert_int_equal(gl.width, webgpu.width);
    assert_int_equal(gl.height, webgpu.height);
    const size_t bytes = (size_t)gl.width * gl.height * 4;
    size_t differing = 0;
    for (size_t i = 0; i < bytes; i++)
        differing += abs(gl.pixels[i] - webgpu.pixels[i]) > 4;
    assert_in_range(differing, 0, bytes / 500); // rounding, at the edges of triangles
    stbi_image_free(webgpu.pixels);
}

TEST(both_samples_hold_the_same_scene_file)
{
    const Finished run = os_run((const char *[]){"diff", "src/samples/one_call/island.h",
                                                 "src/samples/webgpu/island.h", NULL},
                                0);
    if (run.status != 0)
        stop_test("%s%s", run.output, run.errors);
    free(run.output);
    free(run.errors);
}

static void assert_refuses(const char *program, const char *argument, const char *complaint)
{
    char *errors = run_without_display(program, argument, 1);
    assert_contains(errors, complaint);
    free(errors);
}

static void assert_explains_failures(const char *program)
{
    assert_refuses(program, "--help", "usage: ");
    assert_refuses(program, NULL, "there is no display");
    assert_refuses(program, scratch_path("missing/frame.png"), "cannot write the picture");
}

typedef bool PictureCheck(const Image *image);

static bool window_shows(PictureCheck *is_right, uint32_t width)
{
    const Image *seen = desktop_look();
    return seen->width == width && is_right(seen);
}

static void assert_window_works(const char *program, const char *title, PictureCheck *is_right)
{
    desktop_open();
    const char *driver = getenv("GALLIUM_DRIVER");
    if (driver && strcmp(driver, "zink") == 0) // GLX reaches zink only when told to load it
        setenv("MESA_LOADER_DRIVER_OVERRIDE", "zink", 1);
    // GLX unloads Mesa, whose memory then counts as leaked. The runs without a window check for
    // leaks.
    Process sample =
        process_start((const char *[]){"env", "LSAN_OPTIONS=detect_leaks=0", program, NULL});
    unsetenv("MESA_LOADER_DRIVER_OVERRIDE");
    wait_until(strcmp(desktop_title(), title) == 0);
    xdotool("getactivewindow", "windowsize", "333", "217");
    wait_until(window_shows(is_right, 333));
    desktop_minimise_and_restore();
    xdotool("getactivewindow", "windowsize", "401", "190");
    wait_until(window_shows(is_right, 401));
    xdotool("key", "Escape");
    wait_until(!process_runs(&sample));
    if (sample.status != 0)
        stop_test("%s ended with %d: %s", title, sample.status, process_errors(&sample));
}

TEST(one_call_runs_in_a_window_and_explains_failures)
{
    need_plain_build();
    assert_explains_failures(ONE_CALL);
    assert_window_works(ONE_CALL, "one_call", shows_island);
}

TEST(webgpu_runs_in_a_window_and_explains_failures)
{
    need_webgpu();
    assert_explains_failures(WEBGPU);
    assert_window_works(WEBGPU, "webgpu", shows_island);
}

TEST(embed_runs_in_a_window_and_explains_failures)
{
    assert_explains_failures(EMBED);
    assert_window_works(EMBED, "embed", shows_ball_in_ring);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_call_saves_the_island),
        cmocka_unit_test(both_samples_save_the_same_picture),
        cmocka_unit_test(both_samples_hold_the_same_scene_file),
        cmocka_unit_test(one_call_runs_in_a_window_and_explains_failures),
        cmocka_unit_test(webgpu_runs_in_a_window_and_explains_failures),
        cmocka_unit_test(embed_saves_its_ring_among_the_objects_of_the_library),
        cmocka_unit_test(embed_runs_in_a_window_and_explains_failures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
