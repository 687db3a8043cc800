// The frozen view. The culling camera has drawn a real frame; now an observer draws everything,
// through the core passes, in the colour of what that frame did with it.
#include "app/methods/methods.h"
#include "lib/render/core/passes.h"
#include "lib/render/frame.h"
#include "lib/render/inspect/observer.h"
#include "lib/render/inspect/steps.h"
#include "shared/inspect.h"

enum { LARGEST_SMOOTHED = 4096 };

static void destroy_target(Renderer *r, void *target)
{
    (void)r;
    target_destroy(target);
}

static const PartKind OBSERVER_TARGET = {.size = sizeof(Target), .destroy = destroy_target};

// With frustum culling alone: occlusion would replace the frozen camera's pyramid.
static void draw_everything(Renderer *r, const Shot *shot, const Target *target)
{
    const Settings settings = {.method = &MULTIDRAW,
                               .cull = CULL_FRUSTUM,
                               .lod_error = r->settings.lod_error * (float)target->height /
                                            (float)r->target.height,
                               .show = SHOW_FROZEN};
    View view = frame_view(r, &settings, shot);
    view.groups = layout_groups(r->layout, TIER_CASTING, TIER_BLENDED);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, (GLsizei)target->width, (GLsizei)target->height);
    glDisable(GL_FRAMEBUFFER_SRGB);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
    glClearNamedFramebufferfv(target->framebuffer, GL_DEPTH, 0, &(float){0});

    use_view(r, &view);
    cull_objects(r, &view);
    write_commands(r);
    draw_commands(r, &view);
}

// `apex` is the frozen eye, from the observer's.
static void draw_beam(Renderer *r, const GpuView *frozen, vec3s apex, float reach,
                      const Target *target)
{
    use_finish(r, SHOW_FROZEN);
    for (GLint i = 0; i < 6; i++) {
        vec4s plane = frozen->planes[i];
        plane.w -= glms_vec3_dot(glms_vec3(plane), apex);
        glUniform4fv(i, 1, plane.raw);
    }
    glUniform3fv(6, 1, apex.raw);
    glUniform1f(7, frozen->max_distance);
    glUniform1f(8, reach);
    run_finish(target);
}

static vec3s corner_at(const Shot *shot, vec3s apex, int corner, float depth)
{
    const Camera *camera = &shot->camera;
    const float half_height = camera_half_height(camera, depth);
    const float half_width = half_height * (float)shot->width / (float)shot->height;
    const vec3s middle = v3_along(apex, camera->forward, depth);
    return v3_along(v3_along(middle, camera->up, corner < 2 ? -half_height : half_height),
                    camera_right(camera), corner % 3 == 0 ? -half_width : half_width);
}

static void draw_edges(Renderer *r, const Shot *frozen, vec3s apex, float reach)
{
    if (!use_line_program(r, "inspect/frustum.vert"))
        return;
    for (int corner = 0; corner < 4; corner++) {
        const vec3s near = corner_at(frozen, apex, corner, frozen->camera.near);
        const vec3s far = corner_at(frozen, apex, corner, reach);
        glUniform3fv(1 + corner, 1, near.raw);
        glUniform3fv(5 + corner, 1, far.raw);
    }
    glDrawArraysInstanced(GL_TRIANGLES, 0, 6 * FRUSTUM_LINES, 2);

    glDisable(GL_DEPTH_TEST); // and faintly where the scene hides them
    glUniform1f(0, 0.15f);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 6 * FRUSTUM_LINES, 2);
}

// The frozen camera's own picture, framed, at the bottom right.
static void draw_inset(const Target *picture, const Target *target)
{
    const GLint width = (GLint)target->width / 4, height = (GLint)target->height / 4;
    const GLint margin = (GLint)target->height / 45, border = MAX(margin / 12, 1);
    const GLint left = (GLint)target->width - margin - width;
    glEnable(GL_SCISSOR_TEST);
    glScissor(left - border, margin - border, width + 2 * border, height + 2 * border);
    glClearNamedFramebufferfv(target->framebuffer, GL_COLOR, 0, (float[]){1, 1, 1, 1});
    glDisable(GL_SCISSOR_TEST);
    glBlitNamedFramebuffer(picture->framebuffer, target->framebuffer, 0, 0, (GLint)picture->width,
                           (GLint)picture->height, left, margin, left + width, margin + height,
                           GL_COLOR_BUFFER_BIT, GL_LINEAR);
}

bool observe_frozen(Renderer *r, const Shot *frozen, const Inspection *inspection, Error *error)
{
    const uint32_t samples =
        inspection->smooth && MAX(frozen->width, frozen->height) <= LARGEST_SMOOTHED ? 2 : 1;
    const Shot shot = {.camera = inspection->observer,
                       .width = frozen->width * samples,
                       .height = frozen->height * samples};
    Target *target = renderer_part(r, &OBSERVER_TARGET);
    if (!target_resize(target, r->gl, shot.width, shot.height, error))
        return false;

    const View view = frame_view(r, &r->settings, frozen);
    classify_objects(r, &view);
    draw_everything(r, &shot, target);

    // The frustum is drawn even when it culls nothing.
    Settings with_frustum = r->settings;
    with_frustum.method = &MULTIDRAW;
    with_frustum.cull = view.cull | CULL_FRUSTUM;
    const GpuView volume = frame_view(r, &with_frustum, frozen).gpu;
    const vec3s apex = glms_vec3_sub(frozen->camera.eye, shot.camera.eye);
    const float reach = depth_range(&frozen->camera, r->layout->bounds, volume.max_distance).far;
    draw_beam(r, &volume, apex, reach, target);
    draw_edges(r, frozen, apex, reach);

    draw_inset(&r->target, target);
    glBlitNamedFramebuffer(target->framebuffer, r->target.framebuffer, 0, 0, (GLint)shot.width,
                           (GLint)shot.height, 0, 0, (GLint)frozen->width, (GLint)frozen->height,
                           GL_COLOR_BUFFER_BIT, GL_LINEAR);
    return true;
}
