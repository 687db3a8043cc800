#include "render/shading.h"

#include <stdio.h>

#include "render/compute.h"
#include "render/shadows/shadows.h"

bool use_shading_program(Renderer *r, Show show, const ProgramName *name)
{
    char defines[512];
    snprintf(defines, sizeof defines, "%s %s %s %s %s", name->defines, show_define(show),
             show == SHOW_SHADED && shadows_are_on(r) ? "SHADOWS" : "",
             r->settings.textures == TEXTURES_BINDLESS ? "BINDLESS" : "", r->features);
    ProgramName variant = *name;
    variant.defines = defines;
    pass_step(&r->reports, name->stages[0]);
    const GLuint program = programs_get(r->programs, &variant);
    glUseProgram(program);
    return program != 0;
}

// A low sun shines through more air, which takes out the blue.
static vec3s sunlight_from(vec3s sun)
{
    return glms_vec3_lerp(v3(1.95f, 1.42f, 0.86f), v3(1.15f, 1.05f, 0.88f),
                          glm_smoothstep(0.35f, 0.8f, sun.y));
}

void upload_lighting(Renderer *r)
{
    const Weather *weather = &r->layout->scene->weather;
    const GpuLighting lighting = {.sun = weather->sun,
                                  .sunlight = sunlight_from(weather->sun),
                                  .haze_density =
                                      weather->haze_distance > 0 ? 1 / weather->haze_distance : 0};
    uniforms_write(&r->buffers, UNIFORMS_LIGHTING, &lighting, sizeof lighting);
}

void fill_background(Renderer *r, const View *view)
{
    pass_begin(&r->reports, PASS_SHADE);
    glBindTextureUnit(TEXTURE_DEPTH, r->target.depth);
    glBindImageTexture(IMAGE_COLOR, r->target.raw_color, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
    use_compute(r, "shading/background.comp", show_define(view->show));
    dispatch_pixels(&r->target);
    glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT);
    glBindTextureUnit(TEXTURE_DEPTH, 0);
    pass_end(&r->reports);
}
