#include "app/inspect/query.h"

#include "app/inspect/steps.h"
#include "lib/passes/commands.h"
#include "lib/passes/cull.h"
#include "lib/passes/draw.h"
#include "lib/streaming.h"

void queries_warm_up(Programs *programs)
{
    static const ProgramName NAMES[] = {{{"inspect/pick.comp"}, {0}},
                                        {{"inspect/outline.comp"}, {0}},
                                        {{"inspect/select.comp"}, {.options = WITH_OCCLUSION}},
                                        {{"inspect/explain.comp"}, {.options = WITH_OCCLUSION}}};
    for (size_t i = 0; i < LENGTH(NAMES); i++)
        if (GLAD_GL_ARB_parallel_shader_compile && !programs->gl->can.software)
            programs_prepare(programs, &NAMES[i]);
}

// For the core passes alone.
static View without_clusters(View view, uint32_t cull)
{
    view.cull &= cull;
    view.compaction = COMPACTION_ATOMIC;
    return view;
}

static View culling_view(const DrawnFrame *frame)
{
    return frame_view(frame->loaded->renderer, frame->settings, frame->viewpoint);
}

// That of the picture: in the frozen view, the observer's.
static View seeing_view(const DrawnFrame *frame)
{
    if (frame->settings->show != SHOW_FROZEN)
        return culling_view(frame);
    const Viewpoint observer = {.camera = frame->inspection->observer,
                                .width = frame->viewpoint->width,
                                .height = frame->viewpoint->height};
    return observer_view(frame->loaded->renderer, &observer, frame->settings->lod_error);
}

// Draws the survivors of a cull into the inspector's identities and depth. `show` decides whether
// see-through surfaces count.
static void draw_identities(const DrawnFrame *frame, const View *view, const Lists *lists,
                            Show show)
{
    Renderer *r = frame->loaded->renderer;
    Gpu *gpu = &r->gpu;
    const Inspector *inspector = &frame->loaded->inspector;
    const uint32_t width = frame->viewpoint->width, height = frame->viewpoint->height;
    texture_reserve(gpu, inspector->identities, (TextureDesc){GL_RG32UI, width, .height = height});
    texture_reserve(gpu, inspector->depth,
                    (TextureDesc){GL_DEPTH_COMPONENT32F, width, .height = height});

    const Shading full = shading_for(r, show, false);
    Shading shading = depth_only(&full);
    shading.variant.options |= WITH_IDENTIFY;
    const RasterState raster = {inspector->identities, .depth = inspector->depth};
    renderer_prepare_whole_draw(r);
    const Commands commands = write_commands(gpu, &r->scene, view, lists);
    clear_depth(gpu, &raster);
    draw_commands(gpu, &r->scene, view, &shading, commands, raster);
}

static void cull_and_draw_identities(const DrawnFrame *frame, const View *view, Show show)
{
    Renderer *r = frame->loaded->renderer;
    const Lists lists = lists_uncounted(&r->lists);
    upload_view(&r->gpu, view);
    cull_objects(&r->gpu, &r->scene, view, &r->state->pyramid, &lists);
    draw_identities(frame, view, &lists, show);
}

// Moves the frustum's sides in, so that it keeps only the objects that may cover the pixel.
static void narrow_to_pixel(GpuView *view, const uint32_t pixel[2])
{
    const mat4s rows = glms_mat4_transpose(view->to_clip);
    for (int i = 0; i < 4; i++) {
        const int axis = i / 2;
        const float inwards = i % 2 ? -1 : 1;
        const float edge = ((float)pixel[axis] + 0.5f - inwards) / view->size.raw[axis] * 2 - 1;
        const vec4s plane = glms_vec4_sub(rows.col[axis], glms_vec4_scale(rows.col[3], edge));
        view->planes[i] =
            glms_vec4_scale(plane, inwards / hypotf(hypotf(plane.x, plane.y), plane.z));
    }
}

static void keep_nearest(const DrawnFrame *frame, Texture *identities, Texture *depth,
                         const uint32_t pixel[2])
{
    run_pass(&frame->loaded->renderer->gpu,
             &(Pass){.shaders = {"inspect/pick.comp"},
                     .samples = {{TEXTURE_DEPTH, .texture = depth},
                                 {TEXTURE_IDENTITIES, .texture = identities}},
                     .writes = {frame->loaded->inspector.picked},
                     .parameters = {pixel[0], pixel[1]},
                     .groups = {1, 1, 1}});
}

Buffer *query_pixel(const DrawnFrame *frame, uint32_t x, uint32_t y)
{
    const Inspector *inspector = &frame->loaded->inspector;
    Renderer *r = frame->loaded->renderer;
    Gpu *gpu = &r->gpu;
    const uint32_t width = frame->viewpoint->width, height = frame->viewpoint->height;
    uint32_t pixel[2] = {x, height - 1 - y};
    View view = seeing_view(frame);
    const Inset inset = frozen_inset(width, height);
    if (frame->settings->show == SHOW_FROZEN && pixel[0] - inset.left < inset.width &&
        pixel[1] - inset.bottom < inset.height) {
        pixel[0] = (2 * (pixel[0] - inset.left) + 1) * width / (2 * inset.width);
        pixel[1] = (2 * (pixel[1] - inset.bottom) + 1) * height / (2 * inset.height);
        view = culling_view(frame);
    }
    view = without_clusters(view, CULL_CORE);
    narrow_to_pixel(&view.gpu, pixel);
    const uint32_t nothing[] = {NO_OBJECT, 0};
    buffer_reserve(gpu, inspector->picked, sizeof nothing);
    buffer_write(gpu, inspector->picked, 0, nothing, sizeof nothing);

    // The core passes have only a coarse level of a mesh with pages. The frame's own visibility
    // buffer has it as it was drawn, and lacks only the see-through objects.
    if (layout_has_pages(r->layout) && frame_defers(r, frame->settings) &&
        frame->settings->show != SHOW_FROZEN) {
        keep_nearest(frame, r->state->visibility.identities, r->state->latest_depth, pixel);
        view.gpu.tiers = TIERS_SEE_THROUGH;
    }
    cull_and_draw_identities(frame, &view, SHOW_IDS);
    keep_nearest(frame, inspector->identities, inspector->depth, pixel);
    return inspector->picked;
}

// The objects whose depth is in the pyramid. Most frames leave them in their visibility buffer.
static Texture *identities_of_frame(const DrawnFrame *frame)
{
    Renderer *r = frame->loaded->renderer;
    const Settings settings = settings_of_frame(frame->settings);
    if (frame_defers(r, &settings))
        return r->state->visibility.identities;
    const View view = without_clusters(culling_view(frame), CULL_CORE | CULL_OCCLUSION);
    cull_and_draw_identities(frame, &view, settings.show);
    return frame->loaded->inspector.identities;
}

Buffer *query_objects(const DrawnFrame *frame, const uint32_t *slots, uint32_t count,
                      bool finds_occluders)
{
    Renderer *r = frame->loaded->renderer;
    Gpu *gpu = &r->gpu;
    const Inspector *inspector = &frame->loaded->inspector;
    const View view = culling_view(frame);
    Texture *identities =
        view.cull & CULL_OCCLUSION && finds_occluders ? identities_of_frame(frame) : NULL;

    buffer_reserve(gpu, inspector->asked, count * sizeof *slots);
    buffer_write(gpu, inspector->asked, 0, slots, count * sizeof *slots);
    buffer_reserve(gpu, inspector->explanations, count * sizeof(GpuExplanation));
    const Pass fates = begin_fates(r, frame->settings->method, &view, SHOW_SHADED);
    run_pass(gpu, &(Pass){.shaders = {"inspect/explain.comp"},
                          .base = &fates,
                          .reads = {inspector->asked},
                          .samples = {{TEXTURE_IDENTITIES, .texture = identities}},
                          .writes = {inspector->explanations},
                          .parameters = {count, identities != NULL},
                          .groups = per_item(count)});
    return inspector->explanations;
}

void draw_outline(const DrawnFrame *frame, uint32_t slot, bool whole_batch)
{
    Renderer *r = frame->loaded->renderer;
    Gpu *gpu = &r->gpu;
    const Lists lists = lists_uncounted(&r->lists);
    const View culling = culling_view(frame), seeing = without_clusters(seeing_view(frame), 0);
    const Pass fates = begin_fates(r, frame->settings->method, &culling, SHOW_SHADED);
    const uint32_t count = whole_batch ? r->scene.object_count : 1;
    buffer_zero(gpu, lists.counters, sizeof(GpuCounters));
    run_pass(gpu, &(Pass){.shaders = {"inspect/select.comp"},
                          .base = &fates,
                          .writes = {LIST_BLOCKS(&lists), lists.statistics},
                          .parameters = {slot, whole_batch ? 0 : slot, count},
                          .groups = per_item(count)});
    upload_view(gpu, &seeing);
    draw_identities(frame, &seeing, &lists, SHOW_IDS);

    const Inset inset = frame->settings->show == SHOW_FROZEN
                            ? frozen_inset(frame->viewpoint->width, frame->viewpoint->height)
                            : (Inset){0};
    run_pass(gpu, &(Pass){.shaders = {"inspect/outline.comp"},
                          .reads = {SCENE_BLOCKS(&r->scene, &seeing)},
                          .samples = {{TEXTURE_DEPTH, .texture = frame->loaded->inspector.depth}},
                          .images = {{IMAGE_COLOR, .texture = r->state->target.color}},
                          .parameters = {inset.left, inset.bottom + inset.height, slot},
                          .groups = per_texel(r->state->target.color)});
}
