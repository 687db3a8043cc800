#include "app/viewer/state.h"

#include <stdarg.h>

#include "base/os.h"

void viewer_say(Viewer *v, const char *format, ...)
{
    v->notice = (Notice){.color = COLOR_TEXT, .until = os_seconds() + 3};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(v->notice.text.text, sizeof v->notice.text.text, format, arguments);
    va_end(arguments);
}

void viewer_announce(Viewer *v, const char *text, Color color)
{
    report("%s", text);
    v->notice = (Notice){
        .color = color, .until = os_seconds() + (color == COLOR_ACCENT ? 3 : 10), .is_news = true};
    error_set(&v->notice.text, "%s", text);
}

Camera viewer_observer(const Viewer *v, const CameraRequest *request)
{
    const Viewpoint viewpoint = {.camera = v->frozen, .width = 1, .height = 1};
    return inspect_observer(v->loaded->renderer, &v->settings, &viewpoint, request);
}

void viewer_set_show(Viewer *v, Show show)
{
    const Show before = v->settings.show;
    v->settings.show = show;
    if (show == SHOW_FROZEN && before != SHOW_FROZEN) {
        v->show_before_freezing = before;
        v->frozen = v->pilot.camera;
        pilot_glide(&v->pilot, viewer_observer(v, &(CameraRequest){0}),
                    v->loaded->layout.subject.bounds);
    } else if (show != SHOW_FROZEN && before == SHOW_FROZEN) {
        v->pilot.camera = v->frozen;
        pilot_glide(&v->pilot, v->frozen, v->loaded->layout.subject.bounds);
        v->pilot.glide_left = 0; // it is there already
    }
}

Viewpoint viewer_viewpoint(const Viewer *v)
{
    const uint32_t divisor = v->half_resolution ? 2 : 1;
    const uint32_t width = MAX(v->window.width / divisor, 1);
    const uint32_t height = MAX(v->window.height / divisor, 1);
    const Camera camera = v->settings.show == SHOW_FROZEN ? v->frozen : v->pilot.camera;
    return (Viewpoint){.camera = camera_uncropped(camera, (float)width / (float)height),
                       .width = width,
                       .height = height,
                       .animated = true,
                       .seconds = v->seconds};
}

Inspection viewer_inspection(const Viewer *v)
{
    // Four samples a pixel are for a GPU that has time to spare.
    const bool smooth =
        !v->window.gl.can.software && v->window.height <= 1200 && !v->half_resolution;
    return (Inspection){v->pilot.camera, smooth, v->hi_z_level};
}

float viewer_aspect(const Viewer *v)
{
    return (float)v->window.width / (float)v->window.height;
}

Camera *viewer_culling_camera(Viewer *v)
{
    return v->settings.show == SHOW_FROZEN ? &v->frozen : &v->pilot.camera;
}

bool viewer_has_picture(const Viewer *v)
{
    return v->loaded && !v->frame_problem.text[0];
}

const Explanation *viewer_explanation(const Viewer *v)
{
    return v->selection.has_object && v->selection.is_explained ? &v->selection.explanation : NULL;
}

bool viewer_holds_commands(const Viewer *v)
{
    bool is_whole = v->draws;
    for (uint32_t i = 0; i < count_of(v->draws); i++)
        is_whole &= count_of(v->draws[i].commands) == v->draws[i].count;
    return is_whole && v->points_at_commands && v->lists_commands && !v->overlay_hidden;
}

void free_file_name(char *name, size_t size, const char *ending)
{
    unsigned number = 0;
    do
        snprintf(name, size, "onedraw-%03u.%s", ++number, ending);
    while (os_file_stamp(name) != 0 || os_is_link(name));
}
