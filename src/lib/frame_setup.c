#include "lib/frame_setup.h"

#include "base/os.h"
#include "lib/layout/lighting.h"
#include "lib/layout/view.h"
#include "lib/passes/clusters.h"
#include "lib/world/animation.h"

View frame_view(const Renderer *r, const Settings *settings, const Shot *shot)
{
    const Settings used = settings_in_use(settings);
    const float distance = used.distance > 0 ? used.distance : r->layout->scene->draw_distance;
    const ViewDescription description = {.camera = shot->camera,
                                         .width = shot->width,
                                         .height = shot->height,
                                         .keep_outside_frustum = !(used.cull & CULL_FRUSTUM),
                                         .max_distance = used.cull & CULL_DISTANCE ? distance : 0,
                                         .lod_error = used.lod_error,
                                         .subpixel_bits = r->gpu.gl->can.subpixel_bits};
    GpuView gpu = view_pack(&description);
    gpu.tiers = TIERS_OPAQUE;
    return (View){.gpu = gpu,
                  .uniforms = r->camera_view,
                  .cull = used.cull,
                  .compaction = used.compaction,
                  .show = used.show};
}

View blended_view(const Frame *frame)
{
    View view = frame->view;
    view.cull &= ~(uint32_t)CULL_CLUSTER;
    view.gpu.tiers = TIER_BLENDED;
    return view;
}

Shading shading_for(const Renderer *r, Show show, bool shadows)
{
    const uint32_t options = (r->gpu.gl->can.software ? WITH_SOFTWARE : 0) |
                             (r->textures.mode == TEXTURES_BINDLESS ? WITH_BINDLESS : 0) |
                             (shadows ? WITH_SHADOWS : 0) | lighting_options(&r->lighting);
    return (Shading){.variant = {options, r->scene.features, show},
                     .reads = {r->scene.materials, LIGHTING_BLOCKS(&r->lighting), r->state->shadows.uniforms,
                               CLUSTER_BLOCKS(&r->scene), r->lists.clusters.tags,
                               r->inspected.fates},
                     .samples = {{TEXTURE_SHADOWS, shadows ? r->state->shadows.maps : NULL}, LIGHTING_TEXTURES(&r->lighting)},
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

// CULL_CLUSTER if those passes are to run for the view, or else 0.
static uint32_t cluster_cull(const Frame *frame, bool for_shadows)
{
    Renderer *r = frame->renderer;
    const bool may_pay = frame->settings.cull & CULL_CLUSTER &&
                         clusters_may_pay(&r->cluster_gain, frame->settings.lod_error, for_shadows);
    if (!may_pay && !clusters_all_objects(frame, for_shadows))
        return 0;
    gpu_scene_add_clusters(&r->scene, &r->gpu, r->layout, NULL);
    return r->scene.limits.instances > 0 ? CULL_CLUSTER : 0;
}

static void begin_view(const Frame *frame, const View *view, bool for_shadows)
{
    Renderer *r = frame->renderer;
    upload_view(&r->gpu, view);
    if (view->cull & CULL_CLUSTER || (frame->settings.method == &COMPUTE_RASTER && !for_shadows))
        begin_clusters(&r->gpu, &r->scene,
                       clusters_all_objects(frame, for_shadows) ? (GpuClusterPolicy){0}
                                                                : cluster_policy(for_shadows),
                       &r->lists);
}

View begin_cascade_view(const Frame *frame, uint32_t cascade)
{
    const Renderer *r = frame->renderer;
    View view = {.gpu = frame->cascades.cascades[cascade].view,
                 .uniforms = r->state->shadows.views[cascade],
                 .cull = CULL_FRUSTUM | cluster_cull(frame, true),
                 .compaction = frame->settings.compaction,
                 .show = SHOW_DEPTH_ONLY};
    view.gpu.tiers = TIER_CASTING;
    begin_view(frame, &view, true);
    return view;
}

void begin_camera_view(const Frame *frame)
{
    Renderer *r = frame->renderer;
    begin_view(frame, &frame->view, false);
    buffer_zero(&r->gpu, r->lists.statistics, sizeof(GpuStatistics)); // the shadows do not count
    if (shows_clusters(frame->view.show)) {
        gpu_scene_add_clusters(&r->scene, &r->gpu, r->layout, NULL);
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
    glPolygonOffset(-1,
                    0); // for shadows: a texel of slope away from the sun, for the filter's width
    glDisable(GL_DITHER);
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

    const bool shadows = settings->shadows && shaded && sun_shines(&scene->weather);
    if (shadows) {
        const CascadeRequest request =
            cascades_request(r->layout, r->scene_ball, &frame->shot.camera, frame->shot.width,
                             frame->shot.height, settings->lod_error);
        frame->cascades = cascades_fit(&request);
        shadow_maps_place(&r->gpu, &frame->cascades, &r->state->shadows);
    }
    frame->shading = shading_for(r, settings->show, shadows);
}

bool frame_set_up(Frame *frame, Renderer *r, const Settings *settings, const Shot *shot,
                  Error *error)
{
    Gpu *gpu = &r->gpu;
    *frame = (Frame){.start = os_seconds(),
                     .renderer = r,
                     .settings = settings_in_use(settings),
                     .shot = *shot,
                     .view = frame_view(r, settings, shot),
                     .raster = target_raster(r->state->target, settings->show),
                     .blends = r->scene.tier_counts.blended > 0};
    set_state(gpu);
    if (!method_can_run(settings->method, r, error) ||
        !target_resize(gpu, r->state->target, shot->width, shot->height, error) ||
        !renderer_use_textures(r, settings->textures, error))
        return false;
    gpu_animation_upload(&r->scene.animation, gpu, r->layout);
    frame->view.cull = (frame->view.cull & ~(uint32_t)CULL_CLUSTER) | cluster_cull(frame, false);
    set_up_light(frame);
    reports_begin_frame(&r->reports, gpu);
    return true;
}

bool frame_report(const Frame *frame, Error *error)
{
    Renderer *r = frame->renderer;
    const Method *method = frame->settings.method;
    const TierCounts shown = r->scene.tier_counts;
    FrameReport *report = reports_end_frame(&r->reports, &r->gpu, r->lists.statistics,
                                            shown.casting + shown.not_casting + shown.blended);
    report->method = method->name;
    report->textures = method->webgpu_rules && r->textures.mode == TEXTURES_BINDLESS
                           ? "bound"
                           : TEXTURE_NAMES[r->textures.mode];
    report->cpu_ms = (os_seconds() - frame->start) * 1e3;

    if (gl_take_fault(r->gpu.gl, error))
        return true;
    // A pass that did not run may have left counts behind for the next frame.
    buffer_zero(&r->gpu, r->lists.ranges, r->lists.ranges->bytes);
    return false;
}
