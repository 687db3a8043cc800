#include "lib/render/raster/raster.h"

#include "lib/layout/dispatch.h"
#include "lib/render/compute.h"
#include "lib/render/core/passes.h"
#include "lib/render/shading.h"

enum { TEXTURE_BYTES_A_PIXEL = 12, CLEARED_AN_INVOCATION = 8 };

typedef struct {
    GLuint identities; // the hardware's half: an object and a place in the index buffer
    GLuint merged_depth, framebuffer, no_vertices;
    uint32_t width, height;
} Raster;

static size_t pixels_of(const Raster *raster)
{
    return (size_t)raster->width * raster->height;
}

static void destroy(Renderer *r, void *part)
{
    Raster *raster = part;
    glDeleteVertexArrays(1, &raster->no_vertices);
    glDeleteFramebuffers(1, &raster->framebuffer);
    glDeleteTextures(2, (GLuint[]){raster->identities, raster->merged_depth});
    r->texture_bytes -= (int64_t)pixels_of(raster) * TEXTURE_BYTES_A_PIXEL;
}

static const PartKind RASTER = {.size = sizeof(Raster), .destroy = destroy};

static void resize(Renderer *r, Raster *raster)
{
    destroy(r, raster);
    *raster = (Raster){.width = r->target.width, .height = r->target.height};
    r->texture_bytes += (int64_t)pixels_of(raster) * TEXTURE_BYTES_A_PIXEL;
    raster->identities = target_create_texture(&r->target, GL_RG32UI, "identities");
    raster->merged_depth = target_create_texture(&r->target, GL_R32F, "merged depth");
    glCreateVertexArrays(1, &raster->no_vertices);
    glCreateFramebuffers(1, &raster->framebuffer);
    glNamedFramebufferTexture(raster->framebuffer, GL_COLOR_ATTACHMENT0, raster->identities, 0);
}

void begin_visibility(Renderer *r)
{
    Raster *raster = renderer_part(r, &RASTER);
    if (raster->width != r->target.width || raster->height != r->target.height)
        resize(r, raster);
    buffer_reserve(&r->buffers, BUFFER_VISIBILITY, "visibility buffer's pixels",
                   pixels_of(raster) * sizeof(uint64_t));
    // The target may have been made anew at the same size while another method ran.
    glNamedFramebufferTexture(raster->framebuffer, GL_DEPTH_ATTACHMENT, r->target.depth, 0);

    // A shader clears this much many times faster than glClearNamedBufferData does on NVIDIA.
    pass_begin(&r->reports, PASS_CLEAR);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    use_compute(r, "raster/clear.comp", "ATOMICS_64");
    dispatch_items(divide_rounding_up(raster->width * raster->height, CLEARED_AN_INVOCATION));
    pass_end(&r->reports); // the cull's barriers come before its first use
}

static void merge_depth(Renderer *r, const Raster *raster)
{
    pass_begin(&r->reports, PASS_PYRAMID);
    use_depth(r->target.depth);
    glBindImageTexture(IMAGE_COLOR, raster->merged_depth, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_R32F);
    use_compute(r, "raster/merge_depth.comp", "ATOMICS_64");
    dispatch_pixels(&r->target);
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    glBindTextureUnit(TEXTURE_DEPTH, 0);
    r->target.latest_depth = raster->merged_depth;
    pass_end(&r->reports);
}

void identify_commands(Renderer *r, const View *view)
{
    const Raster *raster = renderer_part(r, &RASTER);
    pass_begin(&r->reports, PASS_DRAW);
    glBindFramebuffer(GL_FRAMEBUFFER, raster->framebuffer);
    glBindVertexArray(r->vertex_array);
    if (use_shading_program(r, SHOW_DEPTH_ONLY,
                            &(ProgramName){{"raster/identify.vert", "raster/identify.frag"}, ""}))
        issue_commands(r);
    glBindFramebuffer(GL_FRAMEBUFFER, r->target.framebuffer);
    pass_end(&r->reports);
    if (r->observe)
        r->observe(r->observer, r, view);
    merge_depth(r, raster);
}

void shade_visibility(Renderer *r, const View *view)
{
    const Raster *raster = renderer_part(r, &RASTER);
    pass_begin(&r->reports, PASS_SHADE);
    glBindTextureUnit(TEXTURE_DEPTH, raster->merged_depth);
    glBindTextureUnit(TEXTURE_IDENTITIES, raster->identities);
    glBindImageTexture(IMAGE_COLOR, r->target.raw_color, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
    if (use_shading_program(r, view->show, &(ProgramName){{"raster/shade.comp"}, "ATOMICS_64"}))
        dispatch_pixels(&r->target); // the background pass writes other pixels, and has the barrier
    pass_end(&r->reports);
}

void store_merged_depth(Renderer *r)
{
    const Raster *raster = renderer_part(r, &RASTER);
    pass_begin(&r->reports, PASS_DRAW);
    glBindTextureUnit(TEXTURE_DEPTH, r->target.latest_depth);
    glBindVertexArray(raster->no_vertices);
    glUseProgram(programs_get(
        r->programs, &(ProgramName){{"raster/store_depth.vert", "raster/store_depth.frag"}, ""}));
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    r->draw_calls++;
    r->target.latest_depth = r->target.depth;
    pass_end(&r->reports);
}
