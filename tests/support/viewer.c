#include "support/viewer.h"

#include <string.h>

Process viewer;

int clean_up(void **state)
{
    (void)state;
    process_stop(&viewer);
    expect_nothing();
    return 0;
}

void start_viewer(const char *const *arguments)
{
    const char *program = getenv("ONEDRAW"), *driver = getenv("GALLIUM_DRIVER");
    skip_unless(program, "program");
    const char *command[32] = {"env"}, **next = command + 1;
    if (driver && strcmp(driver, "zink") == 0) // GLX reaches zink only when told to load it
        *next++ = "MESA_LOADER_DRIVER_OVERRIDE=zink";
    while (strchr(*arguments, '='))
        *next++ = *arguments++;
    *next++ = program;
    while (*arguments)
        *next++ = *arguments++;
    viewer = process_start(command);
}

bool alive(void)
{
    if (process_runs(&viewer))
        return true;
    skip_unless(!strstr(process_errors(&viewer), "cannot open a window (GLX"), "window");
    stop_test("the viewer ended with %d: %s", viewer.status, process_errors(&viewer));
}

bool title_has(const char *part)
{
    return alive() && strstr(desktop_title(), part);
}

bool has_said(const char *part)
{
    return alive() && strstr(process_errors(&viewer), part);
}

void wait_for_exit(int status)
{
    wait_until(!process_runs(&viewer));
    if (viewer.status != status)
        stop_test("exit %d, not %d: %s", viewer.status, status, process_errors(&viewer));
}

void quit(void)
{
    xdotool("key", "Escape");
    wait_for_exit(0);
}

bool shows_expected(void)
{
    return alive() && share_unexpected() < 0.002;
}

char *printed_camera(void)
{
    static char line[512];
    const size_t before = strlen(process_output(&viewer));
    xdotool("key", "p");
    wait_until(alive() && strchr(process_output(&viewer) + before, '\n'));
    snprintf(line, sizeof line, "%s", process_output(&viewer) + before);
    return line;
}

void expect_render_of(char *options, const char *const *scene)
{
    const char *arguments[48] = {"render", "--legend", "off", "-o", scratch_path("expected.png")};
    const char **next = arguments + 5;
    while (*scene)
        *next++ = *scene++;
    for (char *word = strtok(options, " \n"); word; word = strtok(NULL, " \n"))
        *next++ = word;
    assert_status(run_onedraw(arguments), 0);
    expect_file(scratch_path("expected.png"));
}
