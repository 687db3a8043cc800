#include "lib/passes/present.h"

void present_picture(Gpu *gpu, Texture *color, Texture *depth, const Destination *to)
{
    if (!bind_pass(gpu,
                   &(Pass){.shaders = {"raster/store_depth.vert", "shading/present.frag"},
                           .samples = {{TEXTURE_DEPTH, .texture = depth},
                                       {TEXTURE_IDENTITIES, .texture = color}},
                           .parameters = {(uint32_t)to->x, (uint32_t)to->y, to->reversed_depth}}))
        return;
    // No RasterState names another program's framebuffer, so this draw sets its own.
    glBindFramebuffer(GL_FRAMEBUFFER, to->framebuffer);
    gpu->bound = (Framebuffer){0};
    glViewportIndexedf(0, (float)to->x, (float)to->y, (float)color->desc.width,
                       (float)color->desc.height);
    const GLenum unwanted[] = {GL_BLEND, GL_CULL_FACE, GL_FRAMEBUFFER_SRGB, GL_POLYGON_OFFSET_FILL};
    for (size_t i = 0; i < LENGTH(unwanted); i++)
        glDisable(unwanted[i]);
    glDisablei(GL_SCISSOR_TEST, 0);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    glDepthMask(GL_TRUE);
    if (!gpu->no_vertices)
        glCreateVertexArrays(1, &gpu->no_vertices);
    glBindVertexArray(gpu->no_vertices);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}
