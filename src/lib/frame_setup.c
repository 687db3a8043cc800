#include "lib/frame_setup.h"

#include "base/os.h"
#include "lib/layout/lighting.h"
#include "lib/layout/view.h"
#include "lib/passes/clusters.h"
#include "lib/streaming.h"
#include "lib/world/animation.h"

View frame_view(const Renderer *r, const Settings *settings, const Viewpoint *viewpoint)
{
    const Settings used = settings_in_use(settings);
    const float distance = used.distance > 0 ? used.distance : r->layout->scene->draw_distance;
    const ViewDescription description = {.camera = viewpoint->camera,
                                         .width = viewpoint->width,
                                         .height = viewpoint->height,
                                         .keep_outside_frustum = !(used.cull & CULL_FRUSTUM),
                                         .max_distance = used.cull & CULL_DISTANCE ? distance : 0,
                                         .lod_error = used.lod_error,
                                         .subpixel_bits = r->gpu.gl->can.subpixel_bits};
    return (View){.gpu = view_pack(&description),
                  .uniforms = r->camera_view,
                  .cull = used.cull,
                  .compaction = used.compaction,
                  .show = used.show};
}

Shading shading_for(const Renderer *r, Show show, bool shadows)
{
    const Capabilities *can = &r->gpu.gl->can;
    const uint32_t options = (can->software ? WITH_SOFTWARE : 0) |
                             (can->texture_arrays < TEXTURE_ARRAY_COUNT ? WITH_FEW_SAMPLERS : 0) |
                             (r->textures.mode == TEXTURES_BINDLESS ? WITH_BINDLESS : 0) |
                             (shadows ? WITH_SHADOWS : 0) | lighting_options(&r->lighting);
    const bool counts_arrays = options & WITH_SOFTWARE && r->textures.mode == TEXTURES_ARRAY;
    const uint32_t arrays = counts_arrays ? r->textures.set.arrays.count : 0;
    // In a view of data, the nearest surface counts whatever its alpha.
    const uint32_t unused = show == SHOW_SHADED ? 0 : USES_SEE_THROUGH;
    return (Shading){
        .variant = {options, r->scene.features & SHADER_FEATURES & ~unused, show, arrays},
        .reads = {r->scene.materials, LIGHTING_BLOCKS(&r->lighting), r->state->shadows.uniforms,
                  CLUSTER_BLOCKS(&r->scene), r->lists.clusters.tags, r->inspected.fates,
                  r->state->picture},
        .samples = {{TEXTURE_SHADOWS, .texture = shadows ? r->state->shadows.maps : NULL},
                    LIGHTING_TEXTURES(&r->lighting)},
        .writes = {r->inspected.fragment_counts}};
}

// Whether the method or the view sends every object through the cluster passes, gain or not.
static bool clusters_all_objects(const Frame *frame, bool for_shadows)
{
    const Rasteriser rasteriser = frame->settings.method->rasteriser;
    const bool asked = frame->settings.cull & CULL_CLUSTER;
    if (for_shadows)
        return asked && frame->renderer->forces_clusters;
    return rasteriser == RASTERISER_COMPUTE ||
           (asked && (frame->renderer->forces_clusters || frame->settings.show == SHOW_CLUSTERS ||
                      rasteriser == RASTERISER_MESH_SHADERS));
}

// A shadow view has no occlusion and no shading to save. And where the driver allows few instances,
// small objects must not crowd out the large ones.
static bool clusters_only_large(const Frame *frame, bool for_shadows)
{
    return for_shadows || frame->renderer->gpu.gl->can.most_clustered_instances < UINT32_MAX;
}

// CULL_CLUSTER if those passes are to run for the view, or else 0.
static uint32_t cluster_cull(const Frame *frame, bool for_shadows)
{
    Renderer *r = frame->renderer;
    const bool may_pay = frame->settings.cull & CULL_CLUSTER &&
                         clusters_may_pay(&r->cluster_gain, frame->settings.lod_error,
                                          clusters_only_large(frame, for_shadows));
    if (!may_pay && !clusters_all_objects(frame, for_shadows))
        return 0;
    gpu_scene_add_clusters(&r->scene, &r->gpu, r->layout);
    return r->scene.limits.instances > 0 ? CULL_CLUSTER : 0;
}

static void begin_lists(const Frame *frame, bool for_shadows)
{
    Renderer *r = frame->renderer;
    begin_clusters(&r->gpu, &r->scene,
                   clusters_all_objects(frame, for_shadows)
                       ? (GpuClusterPolicy){0}
                       : cluster_policy(clusters_only_large(frame, for_shadows)),
                   &r->lists);
}

View begin_cascade_view(const Frame *frame)
{
    const uint32_t by_receivers = frame->defers ? frame->asked_cull & CULL_OCCLUSION : 0;
    const View view = {.uniforms = frame->renderer->state->shadows.view,
                       .cull = CULL_FRUSTUM | by_receivers | cluster_cull(frame, true),
                       .compaction =
                           frame->casts_in_compute ? COMPACTION_ATOMIC : frame->settings.compaction,
                       .show = SHOW_DEPTH_ONLY,
                       .cascades = frame->cascades_together};
    if (view.cull & CULL_CLUSTER)
        begin_lists(frame, true);
    return view;
}

View begin_see_through_view(const Frame *frame)
{
    View view = frame->view;
    view.gpu.tiers = TIERS_SEE_THROUGH;
    upload_view(&frame->renderer->gpu, &view);
    if (view.cull & CULL_CLUSTER)
        begin_lists(frame, false);
    return view;
}

TriangleTarget triangle_target(const Frame *frame, bool is_last_phase)
{
    Buffer *pixels = frame->renderer->state->visibility.pixels;
    if (frame->settings.method->rasteriser == RASTERISER_COMPUTE)
        return (TriangleTarget){.visibility = pixels};
    if (frame->draws_occluders)
        return (TriangleTarget){.occluders = pixels,
                                .adds_occluders = !is_last_phase,
                                .lists_loose =
                                    frame->defers &&
                                    frame->settings.method->rasteriser != RASTERISER_MESH_SHADERS};
    return (TriangleTarget){0};
}

Pass receivers_of(const Frame *frame)
{
    const Renderer *r = frame->renderer;
    return (Pass){.variant = {.features = frame->blends ? USES_SEE_THROUGH : 0},
                  .reads = {SCENE_BLOCKS(&r->scene, &frame->view), r->state->picture},
                  .samples = {{TEXTURE_DEPTH, .texture = r->state->latest_depth}},
                  .images = {{IMAGE_LAYER_DEPTHS,
                              .texture = frame->blends ? r->state->layers.depths : NULL}}};
}

void begin_camera_view(const Frame *frame)
{
    Renderer *r = frame->renderer;
    upload_view(&r->gpu, &frame->view);
    empty_index_stream(&r->gpu, &r->lists);
    if (frame->view.cull & CULL_CLUSTER || frame->settings.method == &COMPUTE_RASTER)
        begin_lists(frame, false);
    if (!frame->settings.method->lists_on_cpu)
        buffer_zero(&r->gpu, r->lists.statistics, sizeof(GpuStatistics));
    if (shows_clusters(frame->view.show)) {
        gpu_scene_add_clusters(&r->scene, &r->gpu, r->layout);
        clear_cluster_tags(&r->gpu, &r->scene, &r->lists);
    }
    if (frame->view.cull & CULL_OCCLUSION)
        pyramid_resize(&r->gpu, &frame->view, &r->state->pyramid);
    r->state->latest_depth = r->state->target.depth;
}

// What no pass sets for itself. An overlay or another renderer may have used the context.
static void set_state(Gpu *gpu)
{
    gpu->bound = (Framebuffer){0};
    gpu->draw_calls = 0;
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glDepthFunc(GL_GREATER);
    glBlendEquation(GL_FUNC_ADD);
    // For shadows: a texel of slope away from the sun, for the filter's width.
    glPolygonOffset(-1, 0);
    glDisable(GL_DITHER);
}

// The lists need room for every object in each of them.
static uint32_t cascades_together(const Frame *frame)
{
    enum { MOST_LISTED = 6 << 20 };
    if (!frame->casts_in_compute)
        return 1;
    return MIN(MAX(MOST_LISTED / MAX(frame->renderer->scene.object_count, 1), 1), MAX_CASCADES);
}

static void set_up_light(Frame *frame)
{
    Renderer *r = frame->renderer;
    const Settings *settings = &frame->settings;
    const Scene *scene = r->layout->scene;
    const bool shaded = settings->show == SHOW_SHADED;
    const LightCounts lights = shaded && !settings->forward ? r->lights.counts : (LightCounts){0};
    set_lighting(&r->gpu, pack_lighting(scene, lights, settings->distance, settings->exposure),
                 scene->panorama.pixels ? r->lights.panorama : NULL, &r->lighting);

    if (settings->shadows && sun_shines(&scene->weather)) {
        const CascadeRequest request = cascades_request(
            r->layout, r->scene_ball, &frame->viewpoint.camera, frame->viewpoint.width,
            frame->viewpoint.height, settings->lod_error, r->gpu.gl->can.subpixel_bits);
        frame->slices = slices_fit(&request);
        // A software driver's own rasteriser is faster than one that it has to emulate.
        frame->casts_in_compute = frame->defers && frame->asked_cull & CULL_OCCLUSION &&
                                  (!r->gpu.gl->can.software || r->forces_compute_casters);
        frame->cascades_together = cascades_together(frame);
        shadow_maps_reserve(&r->gpu, &frame->slices, frame->casts_in_compute,
                            frame->cascades_together, &r->state->shadows);
    }
    frame->full_shading = shading_for(r, settings->show, frame->slices.count > 0);
}

// Compute can shade only what it can read. The views of data need no lighting, so they gain
// nothing, but the wireframe is drawn from the visibility buffer.
bool frame_defers(const Renderer *r, const Settings *settings)
{
    return settings->method->rasteriser == RASTERISER_COMPUTE ||
           ((settings->show == SHOW_SHADED ? !settings->forward
                                           : settings->show == SHOW_WIREFRAME) &&
            meshes_fit_storage_blocks(&r->scene, &r->gpu.gl->can));
}

// Where the draws go, and the passes after them.
static void set_up_picture(Frame *frame)
{
    Renderer *r = frame->renderer;
    ViewState *state = r->state;
    Gpu *gpu = &r->gpu;
    const uint32_t width = frame->viewpoint.width, height = frame->viewpoint.height;
    frame->color = state->target.color;
    if (frame->settings.show == SHOW_SHADED) {
        frame->color = state->radiance;
        texture_reserve(gpu, frame->color, (TextureDesc){GL_RGBA16F, width, .height = height});
    }
    frame->raster = (RasterState){frame->color, .depth = state->target.depth};
    frame->shading = frame->full_shading;
    if (frame->defers) {
        frame->raster.color = state->visibility.identities;
        texture_reserve(gpu, frame->raster.color,
                        (TextureDesc){GL_RG32UI, width, .height = height});
        frame->full_shading.variant.options |= WITH_IDENTIFY;
        frame->shading = depth_only(&frame->full_shading);
        if (frame->settings.method->rasteriser == RASTERISER_COMPUTE)
            frame->shading.variant.options |= WITH_ATOMICS_64;
    }
    const GpuPicture picture = {
        .from_clip = glms_mat4_inv(frame->view.gpu.to_clip),
        .exposure = exp2f(frame->settings.exposure),
        .layer_count =
            frame->blends ? layers_reserve(gpu, &frame->view, &frame->shading, &state->layers) : 0};
    uniforms_write(gpu, state->picture, &picture, sizeof picture);
}

static void set_up_sample(Frame *frame)
{
    Renderer *r = frame->renderer;
    ViewState *state = r->state;
    const Viewpoint *viewpoint = &frame->viewpoint;
    const bool time_passed = viewpoint->animated != state->drawn.animated ||
                             (viewpoint->animated && viewpoint->seconds != state->drawn.seconds);
    const bool changed =
        r->edits != state->drawn.edits || (time_passed && r->scene.animation.is_uploaded);
    state->drawn = (typeof(state->drawn)){r->edits, viewpoint->seconds, viewpoint->animated};
    if (frame->settings.aa)
        choose_sample(&r->gpu, &r->scene, &state->antialiasing, &frame->view.gpu, changed);
    else
        antialiasing_restart(&state->antialiasing);
}

bool frame_set_up(Frame *frame, Renderer *r, const Settings *settings, const Viewpoint *viewpoint,
                  Error *error)
{
    Gpu *gpu = &r->gpu;
    const double start = os_seconds();
    streaming_begin_frame(r, settings);
    *frame = (Frame){.start = start,
                     .renderer = r,
                     .settings = settings_in_use(settings),
                     .asked_cull = settings->cull,
                     .viewpoint = *viewpoint,
                     .view = frame_view(r, settings, viewpoint),
                     .defers = frame_defers(r, settings),
                     .blends = r->scene.tier_counts.blended > 0 && settings->show == SHOW_SHADED};
    set_state(gpu);
    if (!method_can_run(settings->method, r, error) ||
        !target_resize(gpu, r->state->target, viewpoint->width, viewpoint->height, error) ||
        !renderer_use_textures(r, settings->textures, error))
        return false;
    gpu_animation_upload(&r->scene.animation, gpu, r->layout);
    frame->view.cull = (frame->view.cull & ~(uint32_t)CULL_CLUSTER) | cluster_cull(frame, false);
    // A software driver throws triangles away faster than it runs the passes that would.
    frame->draws_occluders = frame->view.cull & CULL_CLUSTER && frame->view.cull & CULL_OCCLUSION &&
                             (!gpu->gl->can.software || r->forces_clusters);
    set_up_sample(frame);
    set_up_light(frame);
    set_up_picture(frame);
    reports_begin_frame(&r->reports, gpu);
    stream_pages(r);
    return true;
}

bool frame_report(const Frame *frame, Error *error)
{
    Renderer *r = frame->renderer;
    const Method *method = frame->settings.method;
    const PageReport pages = streaming_end_frame(r);
    FrameReport *report = reports_end_frame(&r->reports, &r->gpu, r->lists.statistics,
                                            layout_shown_objects(r->layout));
    report->pages = pages;
    report->method = method->name;
    report->textures = method->webgpu_rules && r->textures.mode == TEXTURES_BINDLESS
                           ? "bound"
                           : TEXTURE_NAMES[r->textures.mode];
    report->cpu_ms = (os_seconds() - frame->start) * 1e3;

    if (gl_take_fault(r->gpu.gl, error))
        return true;
    // A pass that did not run may have left counts behind for the next frame.
    buffer_zero(&r->gpu, r->lists.ranges, r->lists.ranges->bytes);
    texture_zero(&r->gpu, r->state->layers.depths);
    return false;
}
