// Puts the frame and the overlay together, on the screen and in screenshots.
#include "app/viewer/state.h"

#include <string.h>

#include "app/methods/methods.h"
#include "app/scene/picture.h"
#include "app/viewer/overlay/legend.h"
#include "app/viewer/overlay/panels.h"
#include "base/os.h"

enum { NEEDED_WIDTH = 1100, NEEDED_HEIGHT = 640 }; // in points, for all panels at once

// The screen's own scale, or more in a large window, which may be on a projector. It shrinks to
// fit.
static float overlay_scale(const Viewer *v)
{
    const float width = (float)v->window.width, height = (float)v->window.height;
    const float wanted = fmaxf(v->window.scale, height / 780);
    const float fitting = fminf(width / NEEDED_WIDTH, height / NEEDED_HEIGHT);
    return fminf(wanted, fmaxf(fitting, 0.75f)) * (1 + (float)v->zoom / 8);
}

static bool has_picture(const Viewer *v)
{
    return v->loaded && !v->frame_problem.text[0];
}

static void paint_panels(Viewer *v)
{
    Canvas *canvas = &v->canvas;
    Renderer *r = v->loaded->renderer;
    const Inspection inspection = viewer_inspection(v);
    paint_legend(canvas, r, v->settings.show, &inspection, &v->history.latest);
    if (v->overlay_hidden)
        return;
    paint_frame_panel(canvas, &v->history, &v->settings, layout_shown_objects(&v->loaded->layout));
    if (v->lists_commands) // it ends above the frozen camera's picture
        paint_commands_panel(canvas, command_log_read(v->loaded->command_log, false),
                             0.75f * canvas->height - 2 * MARGIN);
}

static void paint_messages(Viewer *v)
{
    Canvas *canvas = &v->canvas;
    const bool beside_panel = has_picture(v) && !v->overlay_hidden;
    const float side = beside_panel ? FRAME_PANEL_WIDTH + 2 * MARGIN : MARGIN;
    const float left = side, right = fmaxf(canvas->width - side, left + 0.4f * canvas->width);
    float y = has_picture(v) ? canvas->height - 62 : canvas->height / 2 + 2 * LINE_HEIGHT;

    const Error *problem = v->frame_problem.text[0] ? &v->frame_problem : &v->shader_problem;
    y = paint_message(canvas, problem->text, COLOR_ALARM, left, right, y);
    if (os_seconds() < v->notice.until && (v->notice.is_news || !v->overlay_hidden))
        y = paint_message(canvas, v->notice.text.text, v->notice.color, left, right, y);
    if (v->loader) {
        char *text = format_text("Opening %s…", loader_name(v->loader));
        paint_message(canvas, text, COLOR_ACCENT, left, right, y);
        free(text);
    }
}

static void compose(Viewer *v, GLuint framebuffer, bool with_messages)
{
    const Window *window = &v->window;
    canvas_begin(&v->canvas, window->width, window->height, overlay_scale(v));
    Renderer *r = has_picture(v) ? v->loaded->renderer : NULL;
    const GLuint picture = r ? target_framebuffer(&r->gpu, r->state->target) : 0;
    // Mesa learns that a window has a new size only from these two calls.
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, (GLsizei)window->width, (GLsizei)window->height);
    glDisable(GL_FRAMEBUFFER_SRGB); // the picture is sRGB already
    if (r) {
        const TextureDesc *size = &r->state->target.color->desc;
        glBlitNamedFramebuffer(picture, framebuffer, 0, 0, (GLint)size->width, (GLint)size->height,
                               0, 0, (GLint)window->width, (GLint)window->height,
                               GL_COLOR_BUFFER_BIT, v->half_resolution ? GL_LINEAR : GL_NEAREST);
    } else {
        glClearNamedFramebufferfv(framebuffer, GL_COLOR, 0, (float[]){0.1f, 0.13f, 0.2f, 1});
    }
    if (has_picture(v) && v->history.count > 0)
        paint_panels(v);
    if (with_messages)
        paint_messages(v);
    if (v->lists_keys)
        paint_keys(&v->canvas);
    canvas_draw(&v->canvas, framebuffer);
}

// It is composed again, since a window's own pixels are undefined where another covers them.
static bool save_screenshot(Viewer *v, const char *path, Error *error)
{
    Gpu gpu = {.gl = &v->window.gl};
    const Target target = target_create(&gpu);
    bool ok = target_resize(&gpu, target, v->window.width, v->window.height, error);
    if (ok) {
        compose(v, target_framebuffer(&gpu, target), false);
        const Image picture = target_read_color(&gpu, target);
        ok = picture_save(&picture, path, error);
        free(picture.pixels);
    }
    gpu_destroy(&gpu);
    return ok;
}

static void take_screenshot(Viewer *v)
{
    char path[32];
    unsigned number = 0;
    do
        snprintf(path, sizeof path, "onedraw-%03u.png", ++number);
    while (os_file_stamp(path) != 0 || os_is_link(path));

    Error line;
    const bool ok = save_screenshot(v, path, &line);
    if (ok)
        error_set(&line, "saved %s", path);
    viewer_announce(v, line.text, ok ? COLOR_ACCENT : COLOR_ALARM);
}

static void update_title(Viewer *v)
{
    if (!has_picture(v))
        return;
    const char *slash = strrchr(v->name, '/');
    char title[sizeof v->title];
    snprintf(title, sizeof title, "%.160s - %s - %s - onedraw", slash ? slash + 1 : v->name,
             v->settings.method->name, SHOW_NAMES[v->settings.show]);
    if (strcmp(title, v->title) != 0)
        window_set_title(&v->window, title);
    memcpy(v->title, title, sizeof title);
}

void present(Viewer *v)
{
    if (v->wants_screenshot &&
        !(has_picture(v) && antialiasing_is_settling(&v->loaded->renderer->state->antialiasing))) {
        take_screenshot(v);
        v->wants_screenshot = false;
    }
    compose(v, 0, true);
    window_present(&v->window);
    update_title(v);
}
