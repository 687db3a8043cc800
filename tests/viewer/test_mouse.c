// Clicks, drags, types and records in a real window.
#include "support/level.h"
#include "support/viewer.h"

#include <string.h>

#include "app/viewer/overlay/panels.h"

// The smallest window that has all panels side by side. Its overlay has 3 pixels to 4 points.
#define LEVEL level_file(), "--size", "640x400", "--core"
#define WALL_TITLE "壁 \"стена\" %s"

// In points.
enum {
    FRAME_X = MARGIN + PADDING,
    MENUS_Y = 94,
    SWITCHES_Y = 122,
    SIDE_X = 640 * 4 / 3 - MARGIN - SIDE_PANEL_WIDTH + PADDING,
    SIDE_WIDTH = SIDE_PANEL_WIDTH - 2 * PADDING,
    TOOLS_Y = 38,
    BELOW_TOOLS = 110,
};

static void point_at(int x, int y)
{
    char place[2][16];
    snprintf(place[0], sizeof place[0], "%d", x);
    snprintf(place[1], sizeof place[1], "%d", y);
    xdotool("getactivewindow", "mousemove", "--window", "%1", place[0], place[1]);
}

static void point_at_overlay(int x, int y)
{
    point_at(x * 3 / 4, y * 3 / 4);
}

// A click goes to what the last frame showed. The second line comes from a later frame than all
// that was done before the first.
static void settle(void)
{
    printed_camera();
    printed_camera();
}

static void click_overlay(int x, int y)
{
    point_at_overlay(x, y);
    xdotool("click", "1");
    settle();
}

static void click_tool(int column, int row)
{
    click_overlay(SIDE_X + column * SIDE_WIDTH / 4 + 30, TOOLS_Y + row * SWITCH_HEIGHT);
}

static bool shows_overlay(void)
{
    return alive() && pixels_near(COLOR_ACCENT, 8) > 100;
}

static uint32_t outline_pixels(void)
{
    return alive() ? pixels_near(SELECTION_COLOR, 2) : 0;
}

static void read_place(const char *line, const char *option, float place[3])
{
    const char *numbers = strstr(line, option);
    assert_non_null(numbers);
    char *end = (char *)numbers + strlen(option);
    for (int i = 0; i < 3; i++)
        place[i] = strtof(end + 1, &end);
}

static bool is_near(const char *option, vec3s expected, float tolerance)
{
    vec3s place;
    read_place(printed_camera(), option, place.raw);
    return glms_vec3_distance(place, expected) < tolerance;
}

TEST(a_click_selects_and_outlines_and_a_double_click_flies_there)
{
    open_window(LEVEL, LEVEL_CAMERA);
    xdotool("key", "Tab");
    settle();
    point_at(320, 180);
    xdotool("click", "1");
    wait_until(title_has(WALL_TITLE) && outline_pixels() > 4 * 120); // its side is 120 pixels
    assert_true(is_near("--eye", v3(0, 0, 0), 1e-6f));

    point_at(320, 20);
    xdotool("click", "1");
    wait_until(!title_has(WALL_TITLE) && outline_pixels() == 0);

    point_at(453, 200);
    xdotool("click", "--repeat", "2", "--delay", "20", "1");
    wait_until(title_has("crate - ") && is_near("--target", v3(8, 0, -12), 0.01f));
    assert_true(is_near("--eye", v3(8, 0, -12), 4));
    xdotool("key", "Escape");
    wait_until(!title_has("crate"));
    quit();
}

TEST(a_hidden_object_is_found_by_name_and_links_to_what_hides_it)
{
    open_window(level_file(), "--size", "640x400", "--show", "normals", LEVEL_CAMERA);
    wait_until(shows_overlay());
    point_at_overlay(SIDE_X + SIDE_WIDTH / 4 + 30, TOOLS_Y);
    xdotool("click", "1");
    xdotool("type", "WOOx\bd"); // the material's name; W and D do not move the camera
    xdotool("key", "Down", "Escape");
    wait_until(title_has("crate - ") && pixels_near(0xd9326b, 2) > 30);
    assert_true(is_near("--eye", v3(0, 0, 0), 1e-6f));

    click_overlay(SIDE_X + 100, BELOW_TOOLS + 34 + 10 * LINE_HEIGHT);
    wait_until(title_has(WALL_TITLE));
    xdotool("type", "/crate");
    xdotool("key", "Return");
    wait_until(is_near("--target", v3(8, 0, -12), 0.01f));
    xdotool("key", "Escape");
    quit();
}

TEST(the_frozen_view_selects_what_the_observer_sees)
{
    open_window(LEVEL, LEVEL_CAMERA, "--show", "frozen", "--observer-eye", "0,0,-30",
                "--observer-target", "0,0,0");
    xdotool("key", "Tab");
    settle();
    point_at(320, 200);
    xdotool("click", "1");
    wait_until(title_has("crate - ") && outline_pixels() > 4 * 70);
    xdotool("key", "Escape");
    quit();
}

TEST(menus_switches_and_sliders_give_the_picture_of_their_options)
{
    open_window(LEVEL, LEVEL_CAMERA);
    wait_until(shows_overlay());
    click_overlay(FRAME_X + 20, MENUS_Y);
    click_overlay(FRAME_X + 20, MENUS_Y + 29 + 2 * SWITCH_HEIGHT);
    click_overlay(FRAME_X + 200, MENUS_Y);
    click_overlay(FRAME_X + 200, MENUS_Y + 29 + SHOW_NORMALS * SWITCH_HEIGHT);
    wait_until(title_has("level.glb - cpu-cull - normals"));
    const uint32_t lit = pixels_near(COLOR_ACCENT, 0);
    click_overlay(FRAME_X + 40, SWITCHES_Y);
    wait_until(pixels_near(COLOR_ACCENT, 0) < lit - 50); // the key cap of frustum culling
    xdotool("key", "V");

    click_tool(0, 0);
    static const int TRACK_Y[] = {0, 1, 2, 4}, ENDS[] = {50, 60, 40, 60}; // in hundredths
    for (size_t i = 0; i < LENGTH(ENDS); i++) {
        point_at_overlay(SIDE_X + 10, BELOW_TOOLS + PADDING + 25 + 38 * TRACK_Y[i]);
        xdotool("mousedown", "1");
        point_at_overlay(SIDE_X + SIDE_WIDTH * ENDS[i] / 100, 500); // off the track and the panel
        xdotool("mouseup", "1");
    }
    xdotool("key", "Tab");
    settle();
    char *options = printed_camera();
    assert_contains(options, "--eye 0,0,0 --target 0,0,-");
    assert_contains(options, " --distance ");
    assert_contains(options, " --lod-error 4 --exposure 1.9 --sun "); // as pixels round
    expect_render_with(options, LEVEL);
    wait_until(shows_expected());
    quit();
}

static uint32_t selected_row(int row)
{
    click_overlay(SIDE_X + 200, BELOW_TOOLS + PADDING + 64 + row * ROW_HEIGHT + ROW_HEIGHT / 2);
    wait_until(title_has("part "));
    return (uint32_t)strtoul(desktop_title() + strlen("part "), NULL, 10);
}

TEST(the_command_table_scrolls_and_its_rows_select_their_objects)
{
    char text[4096] = "";
    for (int i = 0; i < 40; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text),
                 "o part %d\nv %d 0 0\nv %d.9 0 0\nv %d %d 0\nf -3 -2 -1\n", i, i, i, i, i + 1);
    open_window(scratch_text("parts.obj", text), "--size", "640x400", "--core", "--compaction",
                "scan"); // which keeps the commands in order
    wait_until(shows_overlay());
    click_tool(2, 0);
    settle();
    const uint32_t first = selected_row(1);
    wait_until(selected_row(2) == first + 1);
    xdotool("click", "--repeat", "2", "5"); // the wheel: six rows down
    settle();
    wait_until(selected_row(1) == first + 6);

    point_at_overlay(SIDE_X + SIDE_WIDTH + 8, BELOW_TOOLS + PADDING + 70);
    xdotool("mousedown", "1");
    point_at_overlay(SIDE_X, 500);
    xdotool("mouseup", "1");
    settle();
    wait_until(selected_row(2) == 39);
    xdotool("key", "Escape");
    quit();
}

TEST(a_recorded_flight_replays_in_the_window_and_in_render)
{
    open_window(LEVEL, LEVEL_CAMERA);
    wait_until(shows_overlay());
    click_tool(2, 1);
    point_at(320, 330);
    xdotool("mousedown", "1");
    point_at(370, 340);
    xdotool("mouseup", "1", "key", "s");
    settle();
    vec3s eye, target;
    read_place(printed_camera(), "--eye", eye.raw);
    read_place(printed_camera(), "--target", target.raw);
    assert_true(eye.z > 0 && target.x > 0.5f && !title_has("crate") && !title_has(WALL_TITLE));
    xdotool("key", "j");
    wait_until(has_said("saved onedraw-001.glb"));

    xdotool("key", "y");
    wait_until(is_near("--eye", v3(0, 0, 0), 1e-4f));
    click_tool(0, 0);
    point_at_overlay(SIDE_X + SIDE_WIDTH + 4,
                     BELOW_TOOLS + PADDING + 25 + 38 * 5); // the end of time
    xdotool("click", "1");
    wait_until(is_near("--eye", eye, 1e-4f) && is_near("--target", target, 1e-2f));
    quit();

    expect_render(LEVEL, "--path", scratch_path("onedraw-001.glb"), "--time", "0");
    open_window(LEVEL, "--eye", "9,9,9", "--target", "20,20,20");
    xdotool("key", "Tab");
    desktop_drop(scratch_path("onedraw-001.glb"));
    wait_until(shows_expected());
    quit();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WINDOW_TEST(a_click_selects_and_outlines_and_a_double_click_flies_there),
        WINDOW_TEST(a_hidden_object_is_found_by_name_and_links_to_what_hides_it),
        WINDOW_TEST(the_frozen_view_selects_what_the_observer_sees),
        WINDOW_TEST(menus_switches_and_sliders_give_the_picture_of_their_options),
        WINDOW_TEST(the_command_table_scrolls_and_its_rows_select_their_objects),
        WINDOW_TEST(a_recorded_flight_replays_in_the_window_and_in_render),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
