#include "app/inspect/steps.h"

Settings settings_of_frame(const Settings *settings)
{
    Settings frame = *settings;
    frame.show = frame.show == SHOW_FROZEN ? SHOW_SHADED : frame.show;
    return frame;
}

Pass begin_fates(Renderer *r, const Method *method, const View *view, Show show)
{
    View culled = *view;
    if (method->submits_all) // it hides what is too far, but still draws it
        culled.gpu.max_distance = INFINITY;
    upload_view(&r->gpu, &culled);
    const bool occlusion = view->cull & CULL_OCCLUSION;
    return (Pass){
        .variant = {.options = occlusion ? WITH_OCCLUSION : 0, .show = show},
        .reads = {SCENE_BLOCKS(&r->scene, view), r->state->pyramid.view},
        .samples = {{TEXTURE_PYRAMID, .texture = occlusion ? r->state->pyramid.texture : NULL}}};
}

void classify_objects(Renderer *r, const Method *method, const View *view, Buffer *out)
{
    Gpu *gpu = &r->gpu;
    const uint32_t count = r->scene.object_count;
    buffer_reserve(gpu, out, sizeof(DrawArraysCommand) + count * sizeof(uint32_t));
    buffer_zero(gpu, out, sizeof(DrawArraysCommand));
    const Pass fates = begin_fates(r, method, view, view->show);
    run_pass(gpu, &(Pass){.shaders = {"inspect/classify.comp"},
                          .base = &fates,
                          .writes = {out},
                          .parameters = {count},
                          .groups = per_item(count)});
}

void finish_picture(Renderer *r, const View *view, Target target, Pass extra)
{
    const bool reads_depth = view->show != SHOW_OVERDRAW && view->show != SHOW_HI_Z;
    extra.shaders[0] = "inspect/finish.comp";
    extra.groups = per_texel(target.color);
    extra.base = &(Pass){.variant = {.show = view->show},
                         .reads = {SCENE_BLOCKS(&r->scene, view)},
                         .samples = {{TEXTURE_DEPTH, .texture = reads_depth ? target.depth : NULL}},
                         .images = {{IMAGE_COLOR, .texture = target.color}}};
    run_pass(&r->gpu, &extra);
}

Pass line_pass(const Renderer *r, const View *view, const char *vertex_shader, Buffer *lines,
               Target target)
{
    return (Pass){.shaders = {vertex_shader, "inspect/line.frag"},
                  .reads = {SCENE_BLOCKS(&r->scene, view), lines},
                  .raster = {target.color, target.depth, .blend = BLEND_ALPHA, .keeps_depth = true,
                             .draws_back_faces = true}};
}
