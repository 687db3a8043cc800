#include "lib/render/frame.h"

#include "app/methods/methods.h"
#include "base/os.h"
#include "lib/layout/view.h"
#include "lib/render/animation/animation.h"
#include "lib/render/blend/blend.h"
#include "lib/render/clusters/clusters.h"
#include "lib/render/core/passes.h"
#include "lib/render/shading.h"
#include "lib/render/shadows/shadows.h"
#include "lib/world/textures/textures.h"

View frame_view(const Renderer *r, const Settings *settings, const Shot *shot)
{
    const uint32_t cull = settings_in_use(settings).cull;
    const float distance =
        settings->distance > 0 ? settings->distance : r->layout->scene->draw_distance;
    const ViewDescription description = {.camera = shot->camera,
                                         .width = shot->width,
                                         .height = shot->height,
                                         .keep_outside_frustum = !(cull & CULL_FRUSTUM),
                                         .max_distance = cull & CULL_DISTANCE ? distance : 0,
                                         .lod_error = settings->lod_error,
                                         .subpixel_bits = r->gl->can.subpixel_bits};
    return (View){.gpu = view_pack(&description),
                  .groups = layout_groups(r->layout, TIER_CASTING, TIER_NOT_CASTING),
                  .cull = cull,
                  .show = settings->show};
}

// All that a frame relies on, since an overlay or another renderer may have used the context.
static void set_state(const Renderer *r)
{
    buffers_bind(&r->buffers);
    glUseProgram(0); // NVIDIA checks the last program's textures even on a clear
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
    glDepthMask(GL_TRUE);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    glDisable(GL_DITHER);
}

static void begin_picture(Renderer *r, const View *view)
{
    pass_begin(&r->reports, PASS_CLEAR);
    // The second bit has this frame's image stores wait for all that used the last picture.
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    buffer_zero_too(&r->buffers, BUFFER_STATISTICS, sizeof(GpuStatistics));
    use_view(r, view);
    glBindFramebuffer(GL_FRAMEBUFFER, r->target.framebuffer);
    glViewport(0, 0, (GLsizei)r->target.width, (GLsizei)r->target.height);
    if (view->show == SHOW_SHADED)
        glEnable(GL_FRAMEBUFFER_SRGB);
    else // ids and normals are data
        glDisable(GL_FRAMEBUFFER_SRGB);
    glClearNamedFramebufferfv(r->target.framebuffer, GL_DEPTH, 0, &(float){0});
    r->target.latest_depth = r->target.depth;
    pass_end(&r->reports);
}

static void draw_passes(Renderer *r, const Shot *shot)
{
    View view = frame_view(r, &r->settings, shot);
    animate(r, shot);
    upload_lighting(r);
    draw_shadows(r, shot);

    begin_clusters(r, &view);
    begin_picture(r, &view);
    r->settings.method->draw(r, &view);
    fill_background(r, &view);
    draw_blended(r, &view);
}

bool frame_draw(Renderer *r, const Settings *settings, const Shot *shot, Error *error)
{
    const double start = os_seconds();
    r->settings = settings_in_use(settings);
    r->shot = *shot;
    r->draw_calls = 0;
    set_state(r);
    if (!method_can_run(settings->method, r, error) ||
        !target_resize(&r->target, r->gl, shot->width, shot->height, error) ||
        !use_textures(r, &r->settings.textures, error))
        return false;

    glBindFramebuffer(GL_FRAMEBUFFER, r->target.framebuffer); // even a dispatch needs a whole one
    reports_begin_frame(&r->reports);
    draw_passes(r, shot);
    FrameReport *report = reports_end_frame(&r->reports, r->buffers.storage[BUFFER_STATISTICS],
                                            count_of(r->layout->objects));
    report->method = settings->method->name;
    report->textures = settings->method->webgpu_rules && r->settings.textures == TEXTURES_BINDLESS
                           ? "bound"
                           : TEXTURE_NAMES[r->settings.textures];
    report->draw_calls = r->draw_calls;
    report->cpu_ms = (os_seconds() - start) * 1e3;

    if (gl_take_fault(r->gl, error))
        return true;
    // A pass that did not run may have left counts behind for the next frame.
    buffer_zero(&r->buffers, BUFFER_RANGES, r->buffers.bytes[BUFFER_RANGES]);
    return false;
}
