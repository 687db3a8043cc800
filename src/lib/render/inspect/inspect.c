#include "lib/render/inspect/inspect.h"

#include "lib/render/frame.h"
#include "lib/render/inspect/observer.h"
#include "lib/render/inspect/steps.h"
#include "lib/render/occlusion/pyramid.h"

bool show_is_inspection(Show show)
{
    return show >= SHOW_FROZEN && show <= SHOW_HI_Z;
}

static void clear_overdraw(Renderer *r, const Shot *shot)
{
    const size_t bytes = (size_t)shot->width * shot->height * sizeof(uint32_t);
    buffer_reserve(&r->buffers, BUFFER_OVERDRAW, "fragment counts", bytes);
    buffer_zero(&r->buffers, BUFFER_OVERDRAW, bytes);
}

Camera inspect_observer(const Renderer *r, const Settings *settings, const Shot *shot,
                        const CameraRequest *request)
{
    const float max_distance = frame_view(r, settings, shot).gpu.max_distance;
    return observer_of(&shot->camera, r->layout->bounds, max_distance, request);
}

uint32_t inspect_top_level(Renderer *r)
{
    // The view matters only to a pyramid that is not built yet.
    const uint32_t levels = use_pyramid(r, &(View){0})->levels;
    return MAX(levels, 1) - 1;
}

static void show_pyramid(Renderer *r, const View *view, const Shot *shot, uint32_t level)
{
    if (!(view->cull & CULL_OCCLUSION))
        build_pyramid(r, view);
    const DepthRange range = depth_range(&shot->camera, r->layout->bounds, view->gpu.max_distance);
    use_finish(r, SHOW_HI_Z);
    glUniform1i(0, (GLint)MIN(level, inspect_top_level(r)));
    glUniform2f(1, fmaxf(range.near, range.far / 25), range.far);
    run_finish(&r->target);
}

static void draw_bounds(Renderer *r, const View *view)
{
    classify_objects(r, view);
    if (!use_line_program(r, "inspect/bounds.vert"))
        return;
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, r->buffers.storage[BUFFER_BOXED]);
    glBindBuffer(GL_PARAMETER_BUFFER, 0); // Mesa takes any indirect draw's count from a bound one
    glDrawArraysIndirect(GL_TRIANGLES, NULL);
}

static bool add_to_frame(Renderer *r, const Shot *shot, const Inspection *inspection, Show show,
                         Error *error)
{
    if (show == SHOW_FROZEN)
        return observe_frozen(r, shot, inspection, error);
    const View view = frame_view(r, &r->settings, shot);
    if (show == SHOW_HI_Z) {
        show_pyramid(r, &view, shot, inspection->hi_z_level);
        return true;
    }
    use_finish(r, show);
    run_finish(&r->target);
    if (show == SHOW_BOUNDS)
        draw_bounds(r, &view);
    return true;
}

static bool draw_depth_unobserved(Renderer *r, Settings settings, const Shot *shot, Error *error)
{
    void (*const observe)(void *, Renderer *, const View *) = r->observe;
    r->observe = NULL;
    settings.show = SHOW_IDS;
    const bool ok = frame_draw(r, &settings, shot, error);
    r->observe = observe;
    return ok;
}

bool inspect_draw(Renderer *r, const Settings *settings, const Shot *shot,
                  const Inspection *inspection, Error *error)
{
    const Show show = settings->show;
    if (!show_is_inspection(show))
        return frame_draw(r, settings, shot, error);

    Settings frame = *settings;
    frame.show = show == SHOW_FROZEN ? SHOW_SHADED : show;
    // A first frame has no depth to cull against, and is not what a running one is like.
    if (r->reports.frames == 0 && !draw_depth_unobserved(r, frame, shot, error))
        return false;
    if (show == SHOW_OVERDRAW)
        clear_overdraw(r, shot);
    if (!gl_take_fault(r->gl, error) || !frame_draw(r, &frame, shot, error))
        return false;

    // The frame has ended: what follows is neither observed nor, as an inner pass, timed.
    void (*const observe)(void *, Renderer *, const View *) = r->observe;
    r->observe = NULL;
    r->reports.open_passes++;
    const bool ok = add_to_frame(r, shot, inspection, show, error);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT); // as at a frame's end: objects may move next
    r->reports.open_passes--;
    r->observe = observe;
    return ok && gl_take_fault(r->gl, error);
}
