// The whole frame, from top to bottom. The CPU only queues these passes: what is drawn is decided
// on the GPU, and nothing here waits for it or loops over objects.
//
//   animate ─ cull ─ commands ─ DRAW ─ pyramid ─ cull again ─ commands ─ DRAW ─ pyramid
//           ─ see-through layers ─ shadow maps ─ ambient occlusion ─ shade ─ background
//           ─ composite the layers ─ tone-map ─ anti-alias
//
// With `--core` only cull, commands, one DRAW that shades, the background and the tone map are
// left.
#include "lib/frame.h"

#include "lib/passes/animate.h"
#include "lib/passes/casters.h"
#include "lib/passes/clusters.h"
#include "lib/passes/commands.h"
#include "lib/passes/cull.h"
#include "lib/passes/draw.h"
#include "lib/passes/kinds.h"
#include "lib/passes/mesh_tasks.h"
#include "lib/passes/tone_map.h"

// For the views after the camera's. Their pyramid is final, so one phase of culling is enough.
static Commands cull_once(const Frame *frame, const View *view, const Shading *shading,
                          const Pyramid *pyramid)
{
    Renderer *r = frame->renderer;
    const Lists lists = lists_uncounted(&r->lists);
    (view->cascades > 1 ? cull_casters : cull_objects)(&r->gpu, &r->scene, view, pyramid, &lists);
    if (view->cull & CULL_CLUSTER)
        cull_clusters(&r->gpu, &r->scene, view, shading, pyramid, &lists, (TriangleTarget){0});
    return write_commands(&r->gpu, &r->scene, view, &lists);
}

// Brings the objects, and the groups around them, up to this frame.
static void update_objects(const Frame *frame)
{
    Renderer *r = frame->renderer;
    Gpu *gpu = &r->gpu;
    const Viewpoint *viewpoint = &frame->viewpoint;
    const bool is_edited = r->pending.slots;
    const bool animates = r->scene.animation.is_uploaded && (viewpoint->animated || !r->is_at_rest);
    if (frame->settings.aa && (is_edited || animates))
        buffer_grow(gpu, r->scene.last_places, r->scene.objects->bytes);
    if (is_edited)
        apply_edits(gpu, &r->scene, &r->pending, &r->lists);
    if (animates)
        animate(gpu, &r->scene, (Moment){viewpoint->animated, viewpoint->seconds});
    if (is_edited) // else the groups were made to hold all of the animation
        update_groups(gpu, &r->scene, &frame->view, &r->pending, animates, &r->lists);
    r->scene.update++;
    r->is_at_rest = !viewpoint->animated;
    r->pending = edits_done(r->pending);
}

// The cascades are culled as the camera's view is. Compute draws them all at once, and the hardware
// one at a time.
static void draw_shadow_maps(const Frame *frame)
{
    if (frame->slices.count == 0)
        return;
    Renderer *r = frame->renderer;
    Gpu *gpu = &r->gpu;
    const ShadowMaps *shadows = &r->state->shadows;
    const Pass receivers = receivers_of(frame);
    const Shading casters = shadow_casting(&frame->full_shading);
    gpu_time_as(gpu, PASS_SHADOWS);
    gpu->timeline->keeps_kind = true;
    choose_cascades(gpu, &frame->slices, frame->defers ? &receivers : NULL, r->state->latest_depth,
                    shadows);
    const uint32_t count = cascade_count(&frame->slices);
    for (uint32_t i = 0; i < count; i += frame->cascades_together) {
        begin_cascades(gpu, i, MIN(count - i, frame->cascades_together), shadows);
        const View view = begin_cascade_view(frame);
        const Commands commands = cull_once(frame, &view, &casters, &shadows->pyramid);
        if (frame->casts_in_compute) {
            rasterise_casters(gpu, &r->scene, &view, &casters, commands, &r->lists, shadows);
        } else {
            const RasterState map = cascade_raster(shadows, i);
            clear_depth(gpu, &map);
            draw_commands(gpu, &r->scene, &view, &casters, commands, map);
        }
        show_observer(r, &view, commands);
    }
    gpu->timeline->keeps_kind = false;
}

bool frame_begin(Frame *frame, Renderer *r, const Settings *settings, const Viewpoint *viewpoint,
                 Error *error)
{
    if (!frame_set_up(frame, r, settings, viewpoint, error))
        return false;
    Gpu *gpu = &r->gpu;
    update_objects(frame);

    if (!frame->defers) // a draw that shades needs them first
        draw_shadow_maps(frame);

    gpu_time_as(gpu, PASS_CLEAR);
    begin_camera_view(frame);
    // The colour needs no clear: the background fills what is left.
    if (frame->settings.method->rasteriser == RASTERISER_COMPUTE)
        clear_hardware_depth(gpu, &r->state->visibility, frame->raster.depth);
    else
        clear_depth(gpu, &frame->raster);
    if (frame->view.show == SHOW_SHADED) {
        update_environment(gpu, &r->lights, &r->lighting);
        bin_lights(gpu, &r->scene, &r->lights, &frame->view, &r->lighting);
    }
    return true;
}

// Turns the survivors of a cull into commands, and draws those.
static void draw_survivors(const Frame *frame, bool is_last_phase)
{
    Renderer *r = frame->renderer;
    ViewState *state = r->state;
    Gpu *gpu = &r->gpu;
    const GpuScene *scene = &r->scene;
    const View *view = &frame->view;
    const Shading *shading = &frame->shading;
    const Rasteriser rasteriser = frame->settings.method->rasteriser;

    const TriangleTarget triangles = triangle_target(frame, is_last_phase);
    if (view->cull & CULL_CLUSTER)
        cull_clusters(gpu, scene, view, shading, &state->pyramid, &r->lists, triangles);
    const Commands commands = write_commands(gpu, scene, view, &r->lists);

    if (triangles.lists_loose)
        draw_loose_triangles(gpu, &r->lists, frame->raster);
    if (rasteriser == RASTERISER_MESH_SHADERS) {
        draw_mesh_tasks(gpu, scene, view, shading, commands, r->lists.task_commands, frame->raster);
    } else if (frame->settings.forward) {
        draw_commands(gpu, scene, view, shading, commands, frame->raster);
    } else {
        const SortedCommands sorted = sort_commands(gpu, scene, view, commands, &r->lists);
        for (uint32_t i = 0; i < sorted.count; i++)
            draw_commands(gpu, scene, view, shading, sorted.lists[i], frame->raster);
    }
    if (rasteriser == RASTERISER_COMPUTE)
        merge_rasterisers(gpu, scene, view, &r->lists, state->target.depth, is_last_phase,
                          &state->visibility);
    show_observer(r, view, commands);
}

void frame_draw_opaque(const Frame *frame)
{
    Renderer *r = frame->renderer;
    ViewState *state = r->state;
    Gpu *gpu = &r->gpu;
    const GpuScene *scene = &r->scene;
    const View *view = &frame->view;
    const bool occlusion = view->cull & CULL_OCCLUSION;
    if (frame->settings.method->rasteriser == RASTERISER_COMPUTE) {
        clear_visibility(gpu, view, &state->visibility);
        state->latest_depth = state->visibility.depth;
    } else if (frame->draws_occluders) {
        clear_occluders(gpu, view, &state->visibility);
    }

    // First what the last frame's depth does not hide. That is only a guess, so the rest is then
    // tested again, against what this frame has really drawn.
    cull_objects(gpu, scene, view, &state->pyramid, &r->lists);
    draw_survivors(frame, !occlusion);
    if (!occlusion)
        return;
    build_pyramid(gpu, view, state->latest_depth, &state->pyramid);
    retest_held_objects(gpu, scene, view, &state->pyramid, &r->lists);
    draw_survivors(frame, true);
    build_pyramid(gpu, view, state->latest_depth, &state->pyramid); // for layers and the next frame
}

// The opaque draws have taken the solid parts of these objects. This takes the rest.
static void draw_see_through(const Frame *frame)
{
    Renderer *r = frame->renderer;
    ViewState *state = r->state;
    const View view = begin_see_through_view(frame);
    Shading shading = frame->shading;
    shading.variant.options |= frame->defers && view.cull & CULL_CLUSTER ? WITH_LAYERS : 0;
    const Commands commands = cull_once(frame, &view, &shading, &state->pyramid);
    draw_layers(&r->gpu, &r->scene, &view, &shading, commands, &r->lists, state->target.depth,
                state->latest_depth, &state->layers);
    show_observer(r, &view, commands);
}

static void shade(const Frame *frame)
{
    Renderer *r = frame->renderer;
    ViewState *state = r->state;
    Gpu *gpu = &r->gpu;
    const Pass picture = {.reads = {SCENE_BLOCKS(&r->scene, &frame->view), state->picture}};
    draw_shadow_maps(frame);
    Texture *ambient =
        frame->settings.ao
            ? find_ambient_occlusion(gpu, &picture, state->latest_depth, &state->ambient)
            : NULL;
    shade_visibility(gpu, &r->scene, &frame->view, &frame->full_shading, &state->visibility,
                     &r->lists, state->latest_depth, ambient, frame->color);
}

bool frame_end(const Frame *frame, Error *error)
{
    Renderer *r = frame->renderer;
    ViewState *state = r->state;
    Gpu *gpu = &r->gpu;
    const View *view = &frame->view;
    const bool antialiases = frame->settings.aa;

    if (frame->blends)
        draw_see_through(frame);
    if (frame->defers)
        shade(frame);
    else
        fill_background(gpu, &r->scene, view, &r->lighting, state->picture, state->latest_depth,
                        frame->color);
    if (frame->blends)
        composite_layers(gpu, &r->scene, view, &frame->full_shading, &state->layers,
                         state->latest_depth, frame->color);

    if (view->show == SHOW_SHADED)
        tone_map(gpu, frame->color, antialiases ? state->antialiasing.sample : state->target.color);
    if (antialiases)
        antialias(gpu, &r->scene, view, &state->antialiasing, state->picture, state->latest_depth,
                  frame->defers ? state->visibility.identities : NULL, state->target.color);

    if (show_is_inspection(view->show) && state->latest_depth != state->target.depth) {
        store_depth(gpu, &state->visibility, state->target.depth);
        state->latest_depth = state->target.depth;
    }
    return frame_report(frame, error);
}

bool frame_draw(Renderer *r, const Settings *settings, const Viewpoint *viewpoint, Error *error)
{
    Frame frame;
    if (!frame_begin(&frame, r, settings, viewpoint, error))
        return false;
    frame_draw_opaque(&frame);
    return frame_end(&frame, error);
}
