// Drives the real program in a real window, and holds what it shows against what `render` draws.
#include "support/viewer.h"

#include <string.h>

#include "app/methods/methods.h"
#include "app/viewer/overlay/panels.h"

// It stands still, and is quick to make and to draw.
#define SCENE "grid", "--objects", "1500", "--batches", "6", "--shadows", "off"
#define SMALL "--size", "320x240"

static json_t *last_report(void)
{
    return output_json(&(Finished){.output = strchr(process_output(&viewer), '{'), .errors = ""});
}

static bool shows_alarm(void)
{
    return alive() && pixels_near(COLOR_ALARM, 24) > 40;
}

TEST(a_key_switches_the_method)
{
    expect_render(SCENE, SMALL, "--show", "ids");
    open_window(SCENE, SMALL, "--json");
    xdotool("key", "Tab", "m", "v", "v");
    wait_until(title_has("ids") && shows_expected());
    const Method *shown = &MULTIDRAW;
    for (const Method *const *method = METHODS; *method; method++)
        shown = title_has((*method)->name) ? *method : shown;
    assert_ptr_not_equal(shown, &MULTIDRAW);
    quit();
    assert_string_equal(json_string_value(json_object_get(last_report(), "method")), shown->name);
}

TEST(the_core_is_one_draw_call_with_the_overlay_up)
{
    open_window("grid", "--objects", "1500", "--batches", "6", "--size", "640x240", "--json");
    xdotool("key", "b", "c", "2", "k", "l");
    wait_until(pixels_near(COLOR_ACCENT, 8) > 100);
    quit();
    const json_t *report = last_report(), *rejected = json_object_get(report, "rejected");
    assert_int_equal(number_in(report, "draw_calls"), 1);
    assert_int_equal(number_in(rejected, "distance") + number_in(rejected, "occlusion"), 0);
    assert_in_range(number_in(report, "drawn_objects"), 1, 1499);
}

TEST(flying_moves_the_camera_and_its_printed_options_draw_the_same)
{
    open_window(SCENE, SMALL);
    expect_render_with(printed_camera(), SCENE, SMALL);
    xdotool("key", "Tab");
    wait_until(shows_expected());

    xdotool("keydown", "w", "keydown", "Left");
    wait_until(share_unexpected() > 0.05);
    xdotool("keyup", "w", "keyup", "Left");
    printed_camera(); // by the next one, a frame has seen the keys go up
    expect_render_with(printed_camera(), SCENE, SMALL);
    wait_until(shows_expected());
    quit();
}

TEST(freezing_keeps_the_culling_camera_while_the_user_flies_out)
{
    open_window(SCENE, SMALL);
    char *before = format_text("%s", printed_camera());
    expect_render(SCENE, SMALL);
    xdotool("key", "Tab", "f");
    wait_until(title_has("frozen") && pixels_near(0x3080d8, 40) > 200); // those too far
    xdotool("key", "e");
    const char *frozen = printed_camera();
    assert_contains(frozen, "--show frozen --observer-eye");
    assert_memory_equal(frozen, before, (size_t)(strstr(before, "--target") - before));
    free(before);

    xdotool("key", "f");
    wait_until(title_has("shaded") && shows_expected());
    quit();
}

TEST(resizing_minimising_and_restoring_keep_the_picture_right)
{
    open_window(SCENE, SMALL);
    xdotool("key", "Tab", "getactivewindow", "windowsize", "201", "157");
    expect_render(SCENE, "--size", "201x157");
    wait_until(shows_expected());

    desktop_minimise_and_restore();
    wait_until(shows_expected());
    xdotool("getactivewindow", "windowsize", "533", "301");
    expect_render(SCENE, "--size", "533x301");
    wait_until(shows_expected());
    quit();
}

static void write_shader(const char *body)
{
    char *text = format_text("layout(location = 0) out vec4 color;\nvoid main()\n{\n%s\n}\n", body);
    scratch_text("shaders/draw/scene.frag", text);
    free(text);
}

TEST(a_broken_shader_is_named_and_the_last_good_one_keeps_running)
{
    write_shader("color = not_even_at_the_start;");
    desktop_open();
    start(SCENE, SMALL, "--shader-dir", "shaders", "--show", "normals");
    wait_until(has_said("shaders/draw/scene.frag:4: ") && shows_alarm());

    write_shader("color = vec4(0, 1, 0, 1);");
    wait_until(pixels_near(0x00ff00, 0) > 100 && !shows_alarm());
    xdotool("key", "Tab");

    write_shader("\n\ncolor = undeclared;");
    wait_until(has_said("shaders/draw/scene.frag:6: ") && shows_alarm());
    xdotool("getactivewindow", "windowsize", "500", "400"); // only new frames can fill this
    wait_until(desktop_look()->width == 500 && pixels_near(0x00ff00, 0) > 5000 && shows_alarm());

    write_shader("color = vec4(0, 0, 1, 1);");
    wait_until(pixels_near(0x0000ff, 0) > 100 && !shows_alarm());
    quit();
}

TEST(a_dropped_file_opens_and_one_that_fails_leaves_the_scene_up)
{
    static const char BROKEN[] = "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [";
    static const char TRIANGLE[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    open_window(SCENE, SMALL, "--json");
    desktop_drop(scratch_text("broken.gltf", BROKEN));
    wait_until(has_said("broken.gltf") && shows_alarm());
    expect_render(SCENE, "--size", "400x420");
    xdotool("key", "Tab", "getactivewindow", "windowsize", "400", "420");
    wait_until(title_has("grid") && shows_expected());

    const char *path = scratch_text("triangle.obj", TRIANGLE);
    desktop_drop(path);
    expect_render(path, "--shadows", "off", "--size", "400x420");
    wait_until(title_has("triangle.obj") && shows_expected());
    quit();
    assert_int_equal(number_in(last_report(), "drawn_objects"), 1);
}

TEST(a_screenshot_overwrites_nothing)
{
    const char *precious = scratch_file("onedraw-001.png", "mine", 4);
    open_window(SCENE, SMALL);
    xdotool("key", "Tab", "F12");
    wait_until(has_said("saved onedraw-002.png"));
    expect_file(scratch_path("onedraw-002.png"));
    wait_until(shows_expected());
    quit();
    Bytes kept;
    assert_true(os_read_file(precious, 4, &kept, &(Error){""}));
    assert_string_equal((char *)kept.data, "mine");
    free(kept.data);
}

// Of the frame's panel, which is the only thing on an empty black picture.
static uint32_t right_edge_of_panel(void)
{
    const Image *seen = desktop_look();
    uint32_t edge = 0;
    for (uint32_t x = 0; alive() && x < seen->width; x++)
        edge = seen->pixels[4 * ((size_t)seen->height / 4 * seen->width + x) + 2] ? x + 1 : edge;
    return edge;
}

TEST(the_window_and_the_overlay_double_on_a_high_dpi_screen)
{
    desktop_open();
    desktop_set_dpi(192);
    open_window("grid", "--objects", "0", "--core", "--show", "ids");
    desktop_set_dpi(96);
    wait_until(right_edge_of_panel() == 2 * (MARGIN + FRAME_PANEL_WIDTH));
    assert_int_equal(desktop_look()->width, 2560);
    quit();
}

TEST(a_software_driver_gets_a_smaller_default_scene_and_is_told)
{
    desktop_open();
    start("LIBGL_ALWAYS_SOFTWARE=1", SMALL, "--core", "--show", "ids", "--frames", "2", "--json");
    wait_for_exit(0);
    assert_contains(process_errors(&viewer), "software driver, so the city has 5,000 objects");
    const json_t *report = last_report(), *rejected = json_object_get(report, "rejected");
    assert_int_equal(number_in(report, "drawn_objects") + number_in(rejected, "frustum") +
                         number_in(rejected, "distance"),
                     5000);
}

TEST(what_cannot_be_shown_is_refused_in_one_line)
{
    desktop_open();
    start("missing.glb");
    wait_for_exit(1);
    assert_contains(process_errors(&viewer), "missing.glb");
    start("LIBGL_ALWAYS_SOFTWARE=1", "MESA_GL_VERSION_OVERRIDE=3.3", SCENE);
    wait_for_exit(1);
    assert_contains(process_errors(&viewer), "the driver is too old: ");
    assert_contains(process_errors(&viewer), "has OpenGL 3.3");
}

TEST(without_a_display_it_writes_a_picture)
{
    start("DISPLAY=", "WAYLAND_DISPLAY=", SCENE, SMALL);
    wait_for_exit(0);
    assert_contains(process_errors(&viewer), "no display, so the picture went to onedraw.png");
    assert_int_equal(expect_file(scratch_path("onedraw.png"))->width, 320);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_key_switches_the_method),
        WINDOW_TEST(the_core_is_one_draw_call_with_the_overlay_up),
        WINDOW_TEST(flying_moves_the_camera_and_its_printed_options_draw_the_same),
        WINDOW_TEST(freezing_keeps_the_culling_camera_while_the_user_flies_out),
        WINDOW_TEST(resizing_minimising_and_restoring_keep_the_picture_right),
        WINDOW_TEST(a_broken_shader_is_named_and_the_last_good_one_keeps_running),
        WINDOW_TEST(a_dropped_file_opens_and_one_that_fails_leaves_the_scene_up),
        WINDOW_TEST(a_screenshot_overwrites_nothing),
        WINDOW_TEST(the_window_and_the_overlay_double_on_a_high_dpi_screen),
        WINDOW_TEST(a_software_driver_gets_a_smaller_default_scene_and_is_told),
        WINDOW_TEST(what_cannot_be_shown_is_refused_in_one_line),
        WINDOW_TEST(without_a_display_it_writes_a_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
