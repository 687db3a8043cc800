#include "app/inspect/inspect.h"

#include <string.h>

#include "app/inspect/observer.h"
#include "app/inspect/steps.h"

Camera inspect_observer(const Renderer *r, const Settings *settings, const Viewpoint *viewpoint,
                        const CameraRequest *request)
{
    const float max_distance = frame_view(r, settings, viewpoint).gpu.max_distance;
    return observer_of(&viewpoint->camera, r->layout->bounds, max_distance, request);
}

uint32_t inspect_top_level(const Renderer *r)
{
    return pyramid_levels(r->state->target.depth->desc.width, r->state->target.depth->desc.height) -
           1;
}

static void show_pyramid(Renderer *r, const View *view, const Viewpoint *viewpoint, uint32_t level)
{
    if (!(view->cull & CULL_OCCLUSION)) {
        pyramid_resize(&r->gpu, view, &r->state->pyramid);
        build_pyramid(&r->gpu, view, r->state->target.depth, &r->state->pyramid);
    }
    DepthRange range = depth_range(&viewpoint->camera, r->layout->bounds, view->gpu.max_distance);
    range.near = fmaxf(range.near, range.far / 25);
    Pass pyramid = {.samples = {{TEXTURE_PYRAMID, .texture = r->state->pyramid.texture}},
                    .parameters = {MIN(level, inspect_top_level(r))}};
    memcpy(&pyramid.parameters[1], &range, sizeof range);
    finish_picture(r, view, r->state->target, pyramid);
}

static void draw_bounds(Renderer *r, const Method *method, const View *view, Buffer *boxed)
{
    classify_objects(r, method, view, boxed);
    Pass lines = line_pass(r, view, "inspect/bounds.vert", boxed, r->state->target);
    lines.indirect.buffer = boxed;
    if (bind_pass(&r->gpu, &lines))
        glDrawArraysIndirect(GL_TRIANGLES, NULL);
}

// What inspect/wireframe.glsl needs.
static Pass triangles_of_frame(const Renderer *r)
{
    const GpuScene *scene = &r->scene;
    return (Pass){.variant = {.features = scene->features & USES_DEFORMED},
                  .reads = {DEFORM_BLOCKS(scene), MESH_BLOCKS(scene), scene->materials},
                  .samples = {{TEXTURE_IDENTITIES, .texture = r->state->visibility.identities}}};
}

static bool add_to_frame(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                         const Inspection *inspection, Error *error)
{
    Renderer *r = loaded->renderer;
    const View view = frame_view(r, settings, viewpoint);
    if (view.show == SHOW_FROZEN)
        return observe_frozen(loaded, settings, viewpoint, inspection, error);
    if (view.show == SHOW_HI_Z)
        show_pyramid(r, &view, viewpoint, inspection->hi_z_level);
    else if (view.show == SHOW_WIREFRAME)
        finish_picture(r, &view, r->state->target, triangles_of_frame(r));
    else
        finish_picture(r, &view, r->state->target,
                       (Pass){.writes = {r->inspected.fragment_counts}});
    if (view.show == SHOW_BOUNDS)
        draw_bounds(r, settings->method, &view, loaded->inspector.boxed);
    return true;
}

bool inspect_prepare(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                     Error *error)
{
    if (loaded->renderer->reports.frames > 0)
        return true;
    const Observer observer = loaded->renderer->observer;
    loaded->renderer->observer = (Observer){0};
    Settings first = *settings;
    first.show = SHOW_IDS;
    const bool ok = loaded_scene_draw(loaded, &first, viewpoint, error);
    loaded->renderer->observer = observer;
    return ok;
}

bool inspect_draw(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint,
                  const Inspection *inspection, Error *error)
{
    const Show show = settings->show;
    if (!show_is_inspection(show))
        return loaded_scene_draw(loaded, settings, viewpoint, error);

    Renderer *r = loaded->renderer;
    const Settings frame = settings_of_frame(settings);
    if (show == SHOW_WIREFRAME && !frame_defers(r, &frame))
        return failure(error, "the meshes are too large for this driver to show as a wireframe");
    if (!inspect_prepare(loaded, settings, viewpoint, error))
        return false;
    if (show == SHOW_OVERDRAW) {
        const size_t pixels = (size_t)viewpoint->width * viewpoint->height;
        const size_t bytes = (pixels + count_of(r->layout->models)) * sizeof(uint32_t);
        buffer_reserve(&r->gpu, r->inspected.fragment_counts, bytes);
        buffer_zero(&r->gpu, r->inspected.fragment_counts, bytes);
    }
    return gl_take_fault(r->gpu.gl, error) && loaded_scene_draw(loaded, &frame, viewpoint, error) &&
           add_to_frame(loaded, settings, viewpoint, inspection, error) &&
           gl_take_fault(r->gpu.gl, error);
}
