// The real program, in a window on the private desktop.
#pragma once

#include "support/desktop.h"
#include "support/screen.h"

extern Process viewer;

int clean_up(void **state);
#define WINDOW_TEST(name) cmocka_unit_test_teardown(name, clean_up)

// Settings of the environment may come before the arguments.
#define start(...) start_viewer((const char *[]){__VA_ARGS__, NULL})
void start_viewer(const char *const *arguments);

#define open_window(...)                                                                           \
    do {                                                                                           \
        desktop_open();                                                                            \
        start(__VA_ARGS__);                                                                        \
        wait_until(title_has(" - onedraw"));                                                       \
    } while (0)

// Each fails at once if the viewer has died, where the test would otherwise wait long.
bool alive(void);
bool title_has(const char *part);
bool has_said(const char *part);
bool shows_expected(void);

void wait_for_exit(int status);
void quit(void);

// Presses P. The line lasts until the next call.
char *printed_camera(void);

// Expects what `render` draws with such a line, after the arguments that follow it.
#define expect_render_with(options, ...)                                                           \
    expect_render_of(options, (const char *[]){__VA_ARGS__, NULL})
void expect_render_of(char *options, const char *const *scene);
