// The frozen view. The culling camera has drawn a real frame; now an observer draws everything,
// through the core passes, in the colour of what that frame did with it.
#include "app/inspect/observer.h"
#include "app/inspect/steps.h"
#include "lib/passes/commands.h"
#include "lib/passes/cull.h"
#include "lib/passes/draw.h"
#include "lib/streaming.h"
#include "shared/inspect.h"

enum { LARGEST_SMOOTHED = 4096 };

View observer_view(const Renderer *r, const Viewpoint *observer, float lod_error)
{
    const Settings settings = {
        .method = &MULTIDRAW, .cull = CULL_FRUSTUM, .lod_error = lod_error, .show = SHOW_FROZEN};
    return frame_view(r, &settings, observer);
}

Inset frozen_inset(uint32_t width, uint32_t height)
{
    const uint32_t margin = MIN(height / 45, width / 2);
    return (Inset){width - margin - width / 4, margin, width / 4, height / 4};
}

static View draw_everything(Renderer *r, const Viewpoint *viewpoint, float lod_error, Target target)
{
    const View view = observer_view(r, viewpoint, lod_error);
    const Shading shading = shading_for(r, SHOW_FROZEN, false);
    const RasterState raster = target_raster(target, SHOW_FROZEN);

    Gpu *gpu = &r->gpu;
    renderer_prepare_whole_draw(r);
    upload_view(gpu, &view);
    clear_depth(gpu, &raster);
    cull_objects(gpu, &r->scene, &view, &r->state->pyramid, &r->lists);
    const Commands commands = write_commands(gpu, &r->scene, &view, &r->lists);
    draw_commands(gpu, &r->scene, &view, &shading, commands, raster);
    return view;
}

static vec3s corner_at(const Viewpoint *viewpoint, vec3s apex, int corner, float depth)
{
    const Camera *camera = &viewpoint->camera;
    const float half_height = camera_half_height(camera, depth);
    const float half_width = half_height * (float)viewpoint->width / (float)viewpoint->height;
    const vec3s middle = v3_along(apex, camera->forward, depth);
    return v3_along(v3_along(middle, camera->up, corner < 2 ? -half_height : half_height),
                    camera_right(camera), corner % 3 == 0 ? -half_width : half_width);
}

static GpuFrozenView describe_frozen(const Renderer *r, Settings settings, const Viewpoint *frozen,
                                     vec3s observer)
{
    // The frustum is drawn even when it culls nothing.
    settings.cull = settings_in_use(&settings).cull | CULL_FRUSTUM;
    settings.method = &MULTIDRAW;
    const GpuView volume = frame_view(r, &settings, frozen).gpu;
    GpuFrozenView record = {
        .eye = glms_vec3_sub(frozen->camera.eye, observer),
        .draw_distance = volume.max_distance,
        .reach = depth_range(&frozen->camera, r->layout->bounds, volume.max_distance).far,
        .opacity = 1};
    for (int i = 0; i < 6; i++) {
        record.planes[i] = volume.planes[i];
        record.planes[i].w -= glms_vec3_dot(glms_vec3(volume.planes[i]), record.eye);
    }
    for (int i = 0; i < 4; i++) {
        record.near_corners[i] =
            glms_vec4(corner_at(frozen, record.eye, i, frozen->camera.near), 1);
        record.far_corners[i] = glms_vec4(corner_at(frozen, record.eye, i, record.reach), 1);
    }
    return record;
}

// As a beam of light, and as edges, which show faintly where the scene hides them.
static void draw_frustum(Renderer *r, const View *view, GpuFrozenView record,
                         const Inspector *inspector)
{
    uniforms_write(&r->gpu, inspector->frozen_view, &record, sizeof record);
    finish_picture(r, view, inspector->observed, (Pass){.reads = {inspector->frozen_view}});

    Pass edges =
        line_pass(r, view, "inspect/frustum.vert", inspector->frozen_view, inspector->observed);
    if (bind_pass(&r->gpu, &edges))
        glDrawArraysInstanced(GL_TRIANGLES, 0, 6 * FRUSTUM_LINES, 2);
    record.opacity = 0.15f;
    uniforms_write(&r->gpu, inspector->frozen_view, &record, sizeof record);
    edges.raster.ignores_depth = true;
    if (bind_pass(&r->gpu, &edges))
        glDrawArraysInstanced(GL_TRIANGLES, 0, 6 * FRUSTUM_LINES, 2);
}

// Frames the frozen camera's own picture at the bottom right of the observer's, which then
// replaces it.
static void swap_pictures(Gpu *gpu, Target picture, Target observed)
{
    const GLuint small = target_framebuffer(gpu, picture);
    const GLuint large = target_framebuffer(gpu, observed);
    const GLint own[] = {(GLint)picture.color->desc.width, (GLint)picture.color->desc.height};
    const GLint all[] = {(GLint)observed.color->desc.width, (GLint)observed.color->desc.height};
    const Inset inset = frozen_inset((uint32_t)all[0], (uint32_t)all[1]);
    const GLint width = (GLint)inset.width, height = (GLint)inset.height, left = (GLint)inset.left;
    const GLint margin = (GLint)inset.bottom, border = MAX(margin / 12, 1);
    glEnable(GL_SCISSOR_TEST);
    glScissor(left - border, margin - border, width + 2 * border, height + 2 * border);
    glClearNamedFramebufferfv(large, GL_COLOR, 0, (float[]){1, 1, 1, 1});
    glDisable(GL_SCISSOR_TEST);
    glBlitNamedFramebuffer(small, large, 0, 0, own[0], own[1], left, margin, left + width,
                           margin + height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glBlitNamedFramebuffer(large, small, 0, 0, all[0], all[1], 0, 0, own[0], own[1],
                           GL_COLOR_BUFFER_BIT, GL_LINEAR);
}

bool observe_frozen(LoadedScene *loaded, const Settings *settings, const Viewpoint *frozen,
                    const Inspection *inspection, Error *error)
{
    Renderer *r = loaded->renderer;
    const Target observed = loaded->inspector.observed;
    const uint32_t samples =
        inspection->smooth && MAX(frozen->width, frozen->height) <= LARGEST_SMOOTHED ? 2 : 1;
    const Viewpoint viewpoint = {.camera = inspection->observer,
                                 .width = frozen->width * samples,
                                 .height = frozen->height * samples};
    if (!target_resize(&r->gpu, observed, viewpoint.width, viewpoint.height, error))
        return false;

    const View frozen_view = frame_view(r, settings, frozen);
    classify_objects(r, settings->method, &frozen_view, r->inspected.fates);
    const View view =
        draw_everything(r, &viewpoint, settings->lod_error * (float)samples, observed);
    draw_frustum(r, &view, describe_frozen(r, *settings, frozen, viewpoint.camera.eye),
                 &loaded->inspector);
    swap_pictures(&r->gpu, r->state->target, observed);
    return true;
}
