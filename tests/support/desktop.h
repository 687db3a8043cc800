// A private X server with a window manager, and a user's hands and eyes on its one window.
#pragma once

#include "support/process.h"

#include "lib/scene/material.h"

// Starts them when first called, and sets $DISPLAY. Skips the test where a program is missing.
void desktop_open(void);
void desktop_set_dpi(int dpi); // for windows that open later

// Of the window that has the keyboard; "" if there is none. It lasts until the next call.
const char *desktop_title(void);

// What that window shows, or a picture of no size. It lasts until the next call.
const Image *desktop_look(void);

#define xdotool(...) run_xdotool((const char *[]){"xdotool", __VA_ARGS__, NULL})
void run_xdotool(const char *const *arguments);

// Returns when the window has taken the file's name.
void desktop_drop(const char *path);

// Minimises the window, waits until it is gone, and brings it back.
void desktop_minimise_and_restore(void);
