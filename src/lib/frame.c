// The whole frame, from top to bottom. The CPU only queues these passes: what is drawn is decided
// on the GPU, and nothing here waits for it or loops over objects.
//
//   animate ─ shadow maps ─ cull ─ commands ─ DRAW ─ pyramid ─ cull again ─ commands ─ DRAW ─
//   pyramid
//           ─ background ─ blended objects
//
// With `--core` only cull, commands, one DRAW and the background are left.
#include "lib/frame.h"

#include "lib/passes/animate.h"
#include "lib/passes/blend.h"
#include "lib/passes/clusters.h"
#include "lib/passes/commands.h"
#include "lib/passes/cull.h"
#include "lib/passes/draw.h"
#include "lib/passes/mesh_tasks.h"

// Each cascade is a view of its own, culled and drawn as the camera's is.
static void draw_shadow_maps(const Frame *frame)
{
    Renderer *r = frame->renderer;
    Gpu *gpu = &r->gpu;
    const Shading cut_outs = depth_only(&frame->shading);
    gpu_time_as(gpu, PASS_SHADOWS);
    gpu->timeline->keeps_kind = true;
    for (uint32_t i = 0; i < frame->cascades.gpu.count; i++) {
        const View view = begin_cascade_view(frame, i);
        const RasterState map = cascade_raster(&r->state->shadows, &frame->cascades, i);
        clear_depth(gpu, &map);
        cull_objects(gpu, &r->scene, &view, &r->state->pyramid, &r->lists);
        if (view.cull & CULL_CLUSTER)
            cull_clusters(gpu, &r->scene, &view, &cut_outs, &r->state->pyramid, &r->lists, NULL);
        const Commands commands = write_commands(gpu, &r->scene, &view, &r->lists);
        draw_commands(gpu, &r->scene, &view, &cut_outs, commands, map);
        show_observer(r, &view, commands);
    }
    gpu->timeline->keeps_kind = false;
}

bool frame_begin(Frame *frame, Renderer *r, const Settings *settings, const Shot *shot,
                 Error *error)
{
    if (!frame_set_up(frame, r, settings, shot, error))
        return false;
    Gpu *gpu = &r->gpu;
    if (r->scene.animation.is_uploaded && (shot->animated || !r->is_at_rest))
        animate(gpu, &r->scene, (Moment){shot->animated, shot->seconds});
    r->is_at_rest = !shot->animated;

    if (frame->cascades.gpu.count > 0)
        draw_shadow_maps(frame);

    gpu_time_as(gpu, PASS_CLEAR);
    begin_camera_view(frame);
    clear_depth(gpu, &frame->raster); // the colour needs none: the background fills what is left
    if (frame->view.show == SHOW_SHADED) {
        update_environment(gpu, &r->lights, &r->lighting);
        bin_lights(gpu, &r->scene, &r->lights, &frame->view, &r->lighting);
    }
    return true;
}

// Turns the survivors of a cull into commands, and draws those.
static void draw_survivors(const Frame *frame)
{
    Renderer *r = frame->renderer;
    Gpu *gpu = &r->gpu;
    const GpuScene *scene = &r->scene;
    const View *view = &frame->view;
    const Shading *shading = &frame->shading;
    const Rasteriser rasteriser = frame->settings.method->rasteriser;

    if (view->cull & CULL_CLUSTER)
        cull_clusters(gpu, scene, view, shading, &r->state->pyramid, &r->lists,
                      rasteriser == RASTERISER_COMPUTE ? r->state->visibility.pixels : NULL);
    const Commands commands = write_commands(gpu, scene, view, &r->lists);

    if (rasteriser == RASTERISER_FIXED_FUNCTION)
        draw_commands(gpu, scene, view, shading, commands, frame->raster);
    else if (rasteriser == RASTERISER_MESH_SHADERS)
        draw_mesh_tasks(gpu, scene, view, shading, commands, r->lists.task_commands, frame->raster);
    else
        identify_commands(gpu, scene, view, shading, commands, r->state->target.depth,
                          &r->state->visibility);
    show_observer(r, view, commands);
}

void frame_draw_opaque(const Frame *frame)
{
    Renderer *r = frame->renderer;
    Gpu *gpu = &r->gpu;
    const GpuScene *scene = &r->scene;
    const View *view = &frame->view;
    const bool in_compute = frame->settings.method->rasteriser == RASTERISER_COMPUTE;
    if (in_compute) {
        clear_visibility(gpu, scene, view, &r->state->visibility);
        r->state->latest_depth = r->state->visibility.depth;
    }

    // First what the last frame's depth does not hide. That is only a guess, so the rest is then
    // tested again, against what this frame has really drawn.
    cull_objects(gpu, scene, view, &r->state->pyramid, &r->lists);
    draw_survivors(frame);
    if (view->cull & CULL_OCCLUSION) {
        build_pyramid(gpu, view, r->state->latest_depth, &r->state->pyramid);
        retest_held_objects(gpu, scene, view, &r->state->pyramid, &r->lists);
        draw_survivors(frame);
        build_pyramid(gpu, view, r->state->latest_depth,
                      &r->state->pyramid); // for blending and the next frame
    }

    if (!in_compute)
        return;
    shade_visibility(gpu, scene, view, &frame->shading, &r->state->visibility, &r->lists,
                     r->state->target.color);
    if (frame->blends || show_is_inspection(view->show)) {
        store_depth(gpu, &r->state->visibility, r->state->target.depth);
        r->state->latest_depth = r->state->target.depth;
    }
}

bool frame_end(const Frame *frame, Error *error)
{
    Renderer *r = frame->renderer;
    Gpu *gpu = &r->gpu;
    const GpuScene *scene = &r->scene;
    fill_background(gpu, scene, &frame->view, &r->lighting, r->state->latest_depth,
                    r->state->target.color);

    if (frame->blends) {
        const View view = blended_view(frame);
        upload_view(gpu, &view);
        const Commands commands = sort_blended(gpu, scene, &view, &r->state->pyramid, &r->lists);
        draw_blended(gpu, scene, &view, &frame->shading, commands, r->state->target);
        show_observer(r, &view, commands);
    }
    return frame_report(frame, error);
}

bool frame_draw(Renderer *r, const Settings *settings, const Shot *shot, Error *error)
{
    Frame frame;
    if (!frame_begin(&frame, r, settings, shot, error))
        return false;
    frame_draw_opaque(&frame);
    return frame_end(&frame, error);
}
