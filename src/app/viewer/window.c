#include "app/viewer/window.h"

#include <GLFW/glfw3.h>

#include "app/headless.h"
#include "base/memory.h"

bool display_open(void)
{
    return glfwInit();
}

char *display_renderer(void)
{
    if (!display_open())
        return NULL;
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    GLFWwindow *hidden = glfwCreateWindow(1, 1, "onedraw", NULL, NULL);
    glfwDefaultWindowHints();
    if (!hidden)
        return NULL;
    glfwMakeContextCurrent(hidden);
    const PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)glfwGetProcAddress("glGetString");
    char *name = format_text("%s", (const char *)get_string(GL_RENDERER));
    glfwDestroyWindow(hidden);
    return name;
}

// The desktop chooses the window's GPU, and a remote or a virtual one has none.
static void warn_of_unused_gpu(const Capabilities *can)
{
    for (int i = 0; can->software && i < headless_device_count(); i++)
        if (headless_device_is_gpu(i)) {
            report("the window uses %s, because this display offers no GPU; `onedraw doctor` "
                   "says whether commands without a window can use device %d",
                   can->renderer, i);
            return;
        }
}

static void add_key(Window *window, uint32_t key)
{
    arrput(window->input.events, ((Event){KEY_PRESSED, .key = key}));
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers)
{
    static const struct {
        int glfw;
        uint32_t ours;
        bool repeats;
    } KEYS[] = {{GLFW_KEY_ESCAPE, KEY_ESCAPE, false},
                {GLFW_KEY_TAB, KEY_TAB, false},
                {GLFW_KEY_ENTER, KEY_ENTER, false},
                {GLFW_KEY_KP_ENTER, KEY_ENTER, false},
                {GLFW_KEY_UP, KEY_UP, true},
                {GLFW_KEY_DOWN, KEY_DOWN, true},
                {GLFW_KEY_BACKSPACE, KEY_BACKSPACE, true}};
    (void)scancode;
    Window *window = glfwGetWindowUserPointer(handle);
    window->key_repeats = action == GLFW_REPEAT;
    for (size_t i = 0; i < LENGTH(KEYS); i++)
        if (key == KEYS[i].glfw &&
            (action == GLFW_PRESS || (window->key_repeats && KEYS[i].repeats)))
            add_key(window, KEYS[i].ours);
    if (action == GLFW_PRESS && key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12)
        add_key(window, KEY_F1 + (uint32_t)(key - GLFW_KEY_F1));
    if (action == GLFW_PRESS && key == GLFW_KEY_V && modifiers & GLFW_MOD_CONTROL)
        add_key(window, KEY_PASTE);
}

// Commands go by character, so that they match the key caps of any layout.
static void on_character(GLFWwindow *handle, unsigned character)
{
    Window *window = glfwGetWindowUserPointer(handle);
    if (!window->key_repeats)
        add_key(window, character);
}

// GLFW gives it in screen coordinates, which under Wayland are not pixels.
static void place_cursor(Window *window, double x, double y)
{
    int height = 0;
    glfwGetWindowSize(window->handle, NULL, &height);
    const double to_pixels = (double)window->height / MAX(height, 1);
    window->cursor = (vec2s){{(float)(x * to_pixels), (float)(y * to_pixels)}};
}

static void on_cursor(GLFWwindow *handle, double x, double y)
{
    Window *window = glfwGetWindowUserPointer(handle);
    place_cursor(window, x, y);
    arrput(window->input.events, ((Event){POINTER_MOVED, .at = window->cursor}));
}

static void on_enter(GLFWwindow *handle, int entered)
{
    bool is_dragging = false;
    for (int button = 0; button <= GLFW_MOUSE_BUTTON_MIDDLE; button++)
        is_dragging |= glfwGetMouseButton(handle, button) == GLFW_PRESS;
    if (!entered && !is_dragging)
        on_cursor(handle, -1e6, -1e6);
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers)
{
    (void)modifiers;
    Window *window = glfwGetWindowUserPointer(handle);
    const Event event = {action == GLFW_PRESS ? POINTER_PRESSED : POINTER_RELEASED,
                         .at = window->cursor, .is_left = button == GLFW_MOUSE_BUTTON_LEFT};
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE)
        arrput(window->input.events, event);
}

static void on_scroll(GLFWwindow *handle, double x, double y)
{
    (void)x;
    Window *window = glfwGetWindowUserPointer(handle);
    arrput(window->input.events, ((Event){POINTER_WHEEL, .at = window->cursor, .wheel = (float)y}));
}

static void on_drop(GLFWwindow *handle, int count, const char **paths)
{
    Window *window = glfwGetWindowUserPointer(handle);
    free(window->input.dropped);
    window->input.dropped = count > 0 ? format_text("%s", paths[0]) : NULL;
}

static void listen(Window *window)
{
    GLFWwindow *handle = window->handle;
    glfwSetWindowUserPointer(handle, window);
    glfwSetKeyCallback(handle, on_key);
    glfwSetCharCallback(handle, on_character);
    glfwSetCursorPosCallback(handle, on_cursor);
    glfwSetCursorEnterCallback(handle, on_enter);
    glfwSetMouseButtonCallback(handle, on_button);
    glfwSetScrollCallback(handle, on_scroll);
    glfwSetDropCallback(handle, on_drop);
    glfwSetInputMode(handle, GLFW_STICKY_KEYS, GLFW_TRUE); // a tap shorter than a frame counts
}

bool window_open(Window *window, uint32_t width, uint32_t height, bool in_points, Error *error)
{
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
    glfwWindowHint(GLFW_DEPTH_BITS, 0); // frames are drawn elsewhere, and copied here
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, in_points);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE); // stay on the projector without the focus

    *window = (Window){0};
    for (size_t i = 0; !window->handle && i < LENGTH(GL_VERSIONS_TO_TRY); i++) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, GL_VERSIONS_TO_TRY[i] / 10);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, GL_VERSIONS_TO_TRY[i] % 10);
        window->handle = glfwCreateWindow((int)width, (int)height, "onedraw", NULL, NULL);
    }
    if (!window->handle) {
        const char *cause = NULL;
        glfwGetError(&cause);
        return failure(error, "cannot open a window (%s); onedraw needs OpenGL 4.5",
                       cause ? cause : "no reason given");
    }
    glfwMakeContextCurrent(window->handle);
    if (!gl_adopt(&window->gl, glfwGetProcAddress, error)) {
        window_close(window);
        return false;
    }
    gl_own(&window->gl);
    warn_of_unused_gpu(&window->gl.can);
    glfwSwapInterval(1);
    listen(window);
    window_poll(window, 0);
    double x = 0, y = 0;
    glfwGetCursorPos(window->handle, &x, &y);
    place_cursor(window, x, y);
    return true;
}

static void clear_input(Input *input)
{
    arrfree(input->events);
    free(input->dropped);
    *input = (Input){0};
}

void window_close(Window *window)
{
    clear_input(&window->input);
    glfwDestroyWindow(window->handle);
}

static float axis(GLFWwindow *handle, int less, int more)
{
    return (float)(glfwGetKey(handle, more) - glfwGetKey(handle, less));
}

// Moving goes by the keys' places, whatever their caps say.
static void read_held_keys(GLFWwindow *handle, Steering *steering)
{
    steering->move = v3(axis(handle, GLFW_KEY_A, GLFW_KEY_D), axis(handle, GLFW_KEY_Q, GLFW_KEY_E),
                        axis(handle, GLFW_KEY_S, GLFW_KEY_W));
    steering->turn = (vec2s){
        {axis(handle, GLFW_KEY_LEFT, GLFW_KEY_RIGHT), axis(handle, GLFW_KEY_DOWN, GLFW_KEY_UP)}};
    steering->fast =
        glfwGetKey(handle, GLFW_KEY_LEFT_SHIFT) | glfwGetKey(handle, GLFW_KEY_RIGHT_SHIFT);
}

void window_poll(Window *window, double seconds)
{
    clear_input(&window->input);
    if (seconds > 0)
        glfwWaitEventsTimeout(seconds);
    else
        glfwPollEvents();
    read_held_keys(window->handle, &window->input.steering);

    int width = 0, height = 0;
    glfwGetFramebufferSize(window->handle, &width, &height);
    glfwGetWindowContentScale(window->handle, NULL, &window->scale);
    window->minimised =
        width < 1 || height < 1 || glfwGetWindowAttrib(window->handle, GLFW_ICONIFIED);
    window->width = (uint32_t)MAX(width, 1);
    window->height = (uint32_t)MAX(height, 1);
    window->closing |= glfwWindowShouldClose(window->handle);
}

void window_present(const Window *window)
{
    glfwSwapBuffers(window->handle);
}

void window_set_title(const Window *window, const char *title)
{
    glfwSetWindowTitle(window->handle, title);
}

const char *window_clipboard(const Window *window)
{
    const char *text = glfwGetClipboardString(window->handle);
    return text ? text : "";
}

// The one that holds the point, or else the primary one.
static GLFWmonitor *monitor_at(int x, int y)
{
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    for (int i = 0; i < count; i++) {
        int left = 0, top = 0, width = 0, height = 0;
        glfwGetMonitorWorkarea(monitors[i], &left, &top, &width, &height);
        if (x >= left && x < left + width && y >= top && y < top + height)
            return monitors[i];
    }
    return glfwGetPrimaryMonitor();
}

void window_toggle_full_screen(Window *window)
{
    int *was = window->windowed;
    if (glfwGetWindowMonitor(window->handle)) {
        glfwSetWindowMonitor(window->handle, NULL, was[0], was[1], was[2], was[3], GLFW_DONT_CARE);
        return;
    }
    glfwGetWindowPos(window->handle, &was[0], &was[1]);
    glfwGetWindowSize(window->handle, &was[2], &was[3]);
    GLFWmonitor *monitor = monitor_at(was[0] + was[2] / 2, was[1] + was[3] / 2);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode)
        glfwSetWindowMonitor(window->handle, monitor, 0, 0, mode->width, mode->height,
                             GLFW_DONT_CARE);
}
