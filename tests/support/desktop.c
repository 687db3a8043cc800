#include "support/desktop.h"

#include <string.h>

#include <X11/Xatom.h>
#include <X11/Xutil.h>

static Process server, manager;
static Display *display;
static Image seen;

static void close_all(void)
{
    free(seen.pixels);
    XCloseDisplay(display);
    process_stop(&manager);
    process_stop(&server);
}

// A window may go between any two requests.
static int ignore_error(Display *from, XErrorEvent *error)
{
    (void)from, (void)error;
    return 0;
}

static Atom atom(const char *name)
{
    return XInternAtom(display, name, False);
}

// The caller frees it with XFree. NULL if the window has none.
static unsigned char *property(Window window, const char *name)
{
    Atom type;
    int format;
    unsigned long count, left;
    unsigned char *data = NULL;
    XGetWindowProperty(display, window, atom(name), 0, 256, False, AnyPropertyType, &type, &format,
                       &count, &left, &data);
    return data;
}

static unsigned long number_property(Window window, const char *name)
{
    unsigned long number = 0;
    unsigned char *data = property(window, name);
    if (data)
        memcpy(&number, data, sizeof number);
    XFree(data);
    return number;
}

static bool is_installed(const char *program)
{
    const Finished run =
        os_run((const char *[]){"sh", "-c", "command -v \"$0\"", program, NULL}, 0);
    free(run.output);
    free(run.errors);
    return run.status == 0;
}

// The manager announces itself before it listens, so only a window that it takes shows it ready.
static bool manager_takes(Window probe)
{
    XMapWindow(display, probe);
    return number_property(probe, "WM_STATE") == NormalState;
}

void desktop_open(void)
{
    if (display)
        return;
    skip_unless(is_installed("Xvfb") && is_installed("xdotool") && is_installed("openbox"),
                "desktop");
    server = process_start((const char *[]){"Xvfb", "-displayfd", "1", "-screen", "0",
                                            "2800x1600x24", "-nolisten", "tcp", "-noreset", NULL});
    wait_until(strchr(process_output(&server), '\n') || !process_runs(&server));
    if (!process_runs(&server))
        stop_test("Xvfb does not start: %s", process_errors(&server));
    char name[32];
    snprintf(name, sizeof name, ":%ld", strtol(process_output(&server), NULL, 10));
    setenv("DISPLAY", name, 1);
    display = XOpenDisplay(name);
    assert_non_null(display);
    XSetErrorHandler(ignore_error);
    atexit(close_all);

    manager = process_start((const char *[]){"env", "XDG_CONFIG_HOME=.", "XDG_CACHE_HOME=.",
                                             "openbox", "--sm-disable", NULL});
    const Window probe =
        XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 9, 9, 0, 0, 0);
    wait_until(manager_takes(probe));
    XDestroyWindow(display, probe);
    XSync(display, False);
}

void desktop_set_dpi(int dpi)
{
    char resources[32];
    const int length = snprintf(resources, sizeof resources, "Xft.dpi:\t%d\n", dpi);
    XChangeProperty(display, DefaultRootWindow(display), XA_RESOURCE_MANAGER, XA_STRING, 8,
                    PropModeReplace, (unsigned char *)resources, length);
    XSync(display, False);
}

static Window active_window(void)
{
    return number_property(DefaultRootWindow(display), "_NET_ACTIVE_WINDOW");
}

const char *desktop_title(void)
{
    static char title[256];
    unsigned char *name = property(active_window(), "_NET_WM_NAME");
    snprintf(title, sizeof title, "%s", name ? (const char *)name : "");
    XFree(name);
    return title;
}

const Image *desktop_look(void)
{
    free(seen.pixels);
    seen = (Image){0};
    const Window window = active_window();
    XWindowAttributes is;
    XImage *image = XGetWindowAttributes(display, window, &is)
                        ? XGetImage(display, window, 0, 0, (unsigned)is.width, (unsigned)is.height,
                                    AllPlanes, ZPixmap)
                        : NULL;
    if (!image)
        return &seen;
    const size_t count = (size_t)is.width * (size_t)is.height;
    seen = (Image){
        .width = (uint32_t)is.width, .height = (uint32_t)is.height, .pixels = allocate(count, 4)};
    for (size_t i = 0; i < count; i++) {
        const unsigned long pixel = XGetPixel(image, (int)(i % seen.width), (int)(i / seen.width));
        memcpy(&seen.pixels[4 * i],
               (uint8_t[]){(uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8), (uint8_t)pixel, 255}, 4);
    }
    XDestroyImage(image);
    return &seen;
}

void run_xdotool(const char *const *arguments)
{
    const Finished run = os_run(arguments, 120);
    if (run.status != 0)
        stop_test("xdotool %s failed: %s", arguments[1], run.errors);
    free(run.output);
    free(run.errors);
}

static void send_message(Window to, const char *type, const long data[5])
{
    XEvent event = {
        .xclient = {.type = ClientMessage, .window = to, .message_type = atom(type), .format = 32}};
    memcpy(event.xclient.data.l, data, sizeof event.xclient.data.l);
    XSendEvent(display, to, False, NoEventMask, &event);
}

// A file manager's side of the XDND protocol.
void desktop_drop(const char *path)
{
    const Window target = active_window();
    const Window source =
        XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
    send_message(target, "XdndEnter",
                 (long[5]){(long)source, 5L << 24, (long)atom("text/uri-list")});
    send_message(target, "XdndDrop", (long[5]){(long)source});

    XEvent event;
    wait_until(XCheckTypedWindowEvent(display, source, SelectionRequest, &event));
    const XSelectionRequestEvent asked = event.xselectionrequest;
    char *uri = format_text("file://%s\r\n", path);
    XChangeProperty(display, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
                    (unsigned char *)uri, (int)strlen(uri));
    free(uri);
    event.xselection = (XSelectionEvent){.type = SelectionNotify,
                                         .requestor = asked.requestor,
                                         .selection = asked.selection,
                                         .target = asked.target,
                                         .property = asked.property,
                                         .time = asked.time};
    XSendEvent(display, asked.requestor, False, NoEventMask, &event);
    wait_until(XCheckTypedWindowEvent(display, source, ClientMessage, &event)); // XdndFinished
    XDestroyWindow(display, source);
}

void desktop_minimise_and_restore(void)
{
    const Window window = active_window();
    char id[32];
    snprintf(id, sizeof id, "%lu", window);
    xdotool("windowminimize", "--sync", id);
    wait_until(number_property(window, "WM_STATE") == IconicState && active_window() != window);
    xdotool("windowactivate", id);
    wait_until(number_property(window, "WM_STATE") == NormalState && active_window() == window);
}
