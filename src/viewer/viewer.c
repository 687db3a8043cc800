#include "viewer/viewer.h"

#include "base/os.h"
#include "render/frame.h"
#include "render/stage.h"
#include "viewer/window.h"

static bool draw_frames(const ViewerRequest *request, Window *window, Stage *stage, Error *error)
{
    Renderer *r = stage->renderer;
    Camera camera;
    if (!scene_camera(&stage->scene, &request->camera, (float)window->width / (float)window->height,
                      &camera, error))
        return false;
    Pilot pilot = pilot_start(camera, stage->layout.bounds, count_of(stage->layout.objects));
    const double start = os_seconds();
    double before = start;
    while (!window->closing && (!request->frames || r->reports.frames < request->frames)) {
        window_poll(window, window->minimised ? 0.25 : 0);
        const double now = os_seconds();
        pilot_steer(&pilot, &window->input.steering, (float)fmin(now - before, 0.25));
        before = now;
        for (uint32_t i = 0; i < count_of(window->input.keys); i++)
            window->closing |= window->input.keys[i] == KEY_ESCAPE;
        if (window->minimised)
            continue;
        const Shot shot = {pilot.camera, window->width, window->height, true,
                           request->time + now - start};
        if (!frame_draw(r, &request->settings, &shot, error))
            return false;
        const GLint width = (GLint)window->width, height = (GLint)window->height;
        glDisable(GL_FRAMEBUFFER_SRGB);
        glBlitNamedFramebuffer(r->target.framebuffer, 0, 0, 0, width, height, 0, 0, width, height,
                               GL_COLOR_BUFFER_BIT, GL_NEAREST);
        window_present(window);
        pilot.camera = camera_steered(pilot.camera, (vec2s){{-request->turn, 0}});
    }
    return gl_check(r->gl, error);
}

bool viewer_run(const ViewerRequest *request, FrameReport *last, Error *error)
{
    Window window;
    if (!window_open(&window, request->width, request->height, true, error))
        return false;
    Programs programs = {.gl = &window.gl, .places.folder = request->shader_folder};
    Stage stage = {0};
    const bool ok =
        stage_open(&stage, &programs, &request->scene, shapes_for(&request->settings), error) &&
        draw_frames(request, &window, &stage, error);
    if (ok)
        *last = reports_take_last(&stage.renderer->reports);
    stage_close(&stage);
    programs_free(&programs);
    window_close(&window);
    return ok;
}
