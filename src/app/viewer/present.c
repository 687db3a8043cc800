// Puts the frame and the overlay together, on the screen and in screenshots.
#include "app/viewer/state.h"

#include <string.h>

#include "app/methods/methods.h"
#include "app/scene/picture.h"
#include "base/os.h"
#include "base/utf8.h"

static void compose(Viewer *v, GLuint framebuffer, bool with_messages)
{
    const Window *window = &v->window;
    Renderer *r = viewer_has_picture(v) ? v->loaded->renderer : NULL;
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
    paint_overlay(v, with_messages);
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
    free_file_name(path, sizeof path, "png");

    Error line;
    const bool ok = save_screenshot(v, path, &line);
    if (ok)
        error_set(&line, "saved %s", path);
    viewer_announce(v, line.text, ok ? COLOR_ACCENT : COLOR_ALARM);
}

// Adds the start of a name, in whole characters that print, and a dash.
static char *add_to_title(char *end, const char *name)
{
    enum { MOST_CHARACTERS = 60 };
    for (int i = 0; *name && i < MOST_CHARACTERS; i++) {
        const uint32_t character = utf8_next(&name, name + strnlen(name, UTF8_MOST_BYTES));
        end += utf8_encode(character < ' ' ? REPLACEMENT_CHARACTER : character, end);
    }
    return end + sprintf(end, "%s - ", *name ? "…" : "");
}

static void update_title(Viewer *v)
{
    if (!viewer_has_picture(v))
        return;
    char title[sizeof v->title] = "";
    const Explanation *selection = viewer_explanation(v);
    char *end = selection ? add_to_title(title, selection->names.name) : title;
    end = add_to_title(end, os_last_part(v->name));
    snprintf(end, sizeof title - (size_t)(end - title), "%s - %s - onedraw",
             v->settings.method->name, SHOW_NAMES[v->settings.show]);
    if (strcmp(title, v->title) != 0)
        window_set_title(&v->window, title);
    memcpy(v->title, title, sizeof title);
}

void present(Viewer *v)
{
    if (v->wants_screenshot &&
        !(viewer_has_picture(v) &&
          antialiasing_is_settling(&v->loaded->renderer->state->antialiasing))) {
        take_screenshot(v);
        v->wants_screenshot = false;
    }
    const Mouse *mouse = &v->mouse;
    v->canvas.hovered =
        mouse->is_down
            ? mouse->held
            : canvas_control_at(&v->canvas, glms_vec2_divs(v->window.cursor, v->canvas.scale),
                                CONTROL_NONE);
    compose(v, 0, true);
    window_present(&v->window);
    update_title(v);
}
