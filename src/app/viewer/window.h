// A window with a GL context, and what the user did in it. The only file that calls GLFW.
#pragma once

#include "app/viewer/pilot.h"
#include "lib/gpu/context.h"

// Keys that type nothing. Any other key is the character that it types.
enum {
    KEY_BACKSPACE = '\b',
    KEY_TAB = '\t',
    KEY_ENTER = '\r',
    KEY_ESCAPE = 27,
    KEY_F1 = 0x110000,
    KEY_F11 = KEY_F1 + 10,
    KEY_F12,
    KEY_UP,
    KEY_DOWN,
    KEY_PASTE,
};

typedef struct {
    enum { KEY_PRESSED, POINTER_MOVED, POINTER_PRESSED, POINTER_RELEASED, POINTER_WHEEL } kind;
    uint32_t key;
    vec2s at; // in pixels from the top left; far away once it has left the window
    bool is_left;
    float wheel; // notches away from the user
} Event;

// Since the last poll.
typedef struct {
    Event *events;     // an stb_ds array
    char *dropped;     // a file's path, or NULL
    Steering steering; // by the keys that are held
} Input;

typedef struct {
    struct GLFWwindow *handle;
    Gl gl;
    uint32_t width, height; // in pixels
    float scale;            // pixels to a point: 2 on a typical high-DPI screen
    bool minimised, closing;
    Input input;

    vec2s cursor;
    bool key_repeats;
    int windowed[4]; // position and size to return to from full screen
} Window;

// Connects to the display. False if there is none. The connection lasts as long as the program:
// closing it unloads the driver, whose own caches a leak checker would then report.
bool display_open(void);

// The name of what a window would be drawn by, which the caller frees. NULL without a display.
char *display_renderer(void);

// With `in_points`, the size grows on a high-DPI screen. `window` must stay where it is.
bool window_open(Window *window, uint32_t width, uint32_t height, bool in_points, Error *error);
void window_close(Window *window);

// Waits up to `seconds` for something to happen, then brings the fields above up to date.
void window_poll(Window *window, double seconds);
void window_present(const Window *window);
void window_set_title(const Window *window, const char *title);
const char *window_clipboard(const Window *window); // it lasts until the next call
void window_toggle_full_screen(Window *window);
