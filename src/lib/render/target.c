#include "lib/render/target.h"

#include <string.h>

#include "base/memory.h"

GLuint target_create_texture(const Target *target, GLenum format, const char *label)
{
    GLuint texture;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glObjectLabel(GL_TEXTURE, texture, -1, label);
    glTextureStorage2D(texture, 1, format, (GLsizei)target->width, (GLsizei)target->height);
    glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

bool target_resize(Target *target, Gl *gl, uint32_t width, uint32_t height, Error *error)
{
    if (width == target->width && height == target->height)
        return true;
    if (MAX(width, height) > gl->can.texture_size)
        return failure(error, "%ux%u is past this driver's limit of %u pixels a side", width,
                       height, gl->can.texture_size);
    target_destroy(target);
    *target = (Target){.width = width, .height = height};
    target->color = target_create_texture(target, GL_SRGB8_ALPHA8, "colour");
    target->depth = target_create_texture(target, GL_DEPTH_COMPONENT32F, "depth");
    glGenTextures(1, &target->raw_color);
    glTextureView(target->raw_color, GL_TEXTURE_2D, target->color, GL_RGBA8, 0, 1, 0, 1);

    glCreateFramebuffers(1, &target->framebuffer);
    glNamedFramebufferTexture(target->framebuffer, GL_COLOR_ATTACHMENT0, target->color, 0);
    glNamedFramebufferTexture(target->framebuffer, GL_DEPTH_ATTACHMENT, target->depth, 0);
    if (glCheckNamedFramebufferStatus(target->framebuffer, GL_FRAMEBUFFER) ==
        GL_FRAMEBUFFER_COMPLETE)
        return true;
    // Every driver can draw into these formats, so one of them got no storage.
    target_destroy(target);
    gl_fail_for_memory(gl);
    return gl_check(gl, error);
}

void target_destroy(Target *target)
{
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(3, (GLuint[]){target->raw_color, target->color, target->depth});
    *target = (Target){0};
}

uint64_t target_bytes(const Target *target)
{
    return (uint64_t)target->width * target->height * 8;
}

// Of four bytes a texel.
static void *read_top_down(const Target *target, GLuint texture, GLenum format, GLenum type)
{
    const size_t row = (size_t)target->width * 4;
    uint8_t *texels = allocate(target->height + 1, row);
    glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    glGetTextureImage(texture, 0, format, type, (GLsizei)(row * target->height), texels);

    uint8_t *spare = texels + row * target->height;
    for (uint8_t *top = texels, *bottom = spare - row; top < bottom; top += row, bottom -= row) {
        memcpy(spare, top, row);
        memcpy(top, bottom, row);
        memcpy(bottom, spare, row);
    }
    return texels;
}

Image target_read_color(const Target *target)
{
    Image image = {.width = target->width,
                   .height = target->height,
                   .pixels = read_top_down(target, target->raw_color, GL_RGBA, GL_UNSIGNED_BYTE)};
    for (size_t i = 0; i < (size_t)image.width * image.height; i++)
        image.pixels[4 * i + 3] = 255; // a material's alpha is not the picture's
    return image;
}

float *target_read_depth(const Target *target)
{
    const GLenum format = target->latest_depth == target->depth ? GL_DEPTH_COMPONENT : GL_RED;
    return read_top_down(target, target->latest_depth, format, GL_FLOAT);
}
