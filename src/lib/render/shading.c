#include "lib/render/shading.h"

#include <stdio.h>

#include "lib/render/compute.h"
#include "lib/render/shadows/shadows.h"

bool use_shading_program(Renderer *r, Show show, const ProgramName *name)
{
    char defines[512];
    snprintf(defines, sizeof defines, "%s %s %s %s %s %s", name->defines, show_define(show),
             r->gl->can.software ? "SOFTWARE" : "",
             show == SHOW_SHADED && shadows_are_on(r) ? "SHADOWS" : "",
             r->settings.textures == TEXTURES_BINDLESS ? "BINDLESS" : "", r->features);
    ProgramName variant = *name;
    variant.defines = defines;
    pass_step(&r->reports, name->stages[0]);
    const GLuint program = programs_get(r->programs, &variant);
    glUseProgram(program);
    return program != 0;
}

// Air makes the sun warm and the shade blue. Without it the light is nearly white, so that a model
// shows its own colours.
void upload_lighting(Renderer *r)
{
    static const GpuLighting CLEAR = {.sunlight = {{1.6f, 1.47f, 1.25f}},
                                      .sky_light = {{0.66f, 0.7f, 0.78f}},
                                      .ground_light = {{0.26f, 0.24f, 0.22f}}};
    static const GpuLighting HAZY = {.sunlight = {{1.95f, 1.55f, 1.02f}},
                                     .sky_light = {{0.22f, 0.31f, 0.48f}},
                                     .ground_light = {{0.19f, 0.165f, 0.14f}}};
    const Weather *weather = &r->layout->scene->weather;
    GpuLighting lighting = weather->haze_distance > 0 ? HAZY : CLEAR;
    lighting.sun = weather->sun;
    lighting.haze_density = weather->haze_distance > 0 ? 1 / weather->haze_distance : 0;
    const float own_distance = r->layout->scene->draw_distance;
    if (own_distance > 0 && r->settings.distance > own_distance) // the air clears to show more
        lighting.haze_density *= own_distance / r->settings.distance;
    uniforms_write(&r->buffers, UNIFORMS_LIGHTING, &lighting, sizeof lighting);
}

void fill_background(Renderer *r, const View *view)
{
    pass_begin(&r->reports, PASS_SHADE);
    use_depth(r->target.latest_depth);
    glBindImageTexture(IMAGE_COLOR, r->target.raw_color, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
    use_compute(r, "shading/background.comp", show_define(view->show));
    dispatch_pixels(&r->target);
    glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT);
    glBindTextureUnit(TEXTURE_DEPTH, 0);
    pass_end(&r->reports);
}
