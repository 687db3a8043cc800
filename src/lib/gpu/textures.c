#include "lib/gpu/textures.h"

#include <string.h>

#include "base/memory.h"

uint32_t texel_bytes(GLenum format)
{
    switch (format) {
    case GL_DEPTH_COMPONENT16:
        return 2;
    case GL_RG32UI:
    case GL_RG32F:
    case GL_RGBA16F:
    case GL_RGBA16UI:
        return 8;
    case GL_RGBA32UI:
        return 16;
    default:
        return 4;
    }
}

static uint64_t bytes_of_texture(const TextureDesc *desc)
{
    const uint64_t texel = texel_bytes(desc->format);
    const uint64_t level = texel * desc->width * desc->height * MAX(desc->layers, 1);
    return desc->levels > 1 ? level * 4 / 3 : level;
}

static void release(Gpu *gpu, Texture *texture)
{
    for (uint32_t i = count_of(gpu->framebuffers); i-- > 0;)
        if (gpu->framebuffers[i].color == texture || gpu->framebuffers[i].depth == texture) {
            glDeleteFramebuffers(1, &gpu->framebuffers[i].name);
            arrdelswap(gpu->framebuffers, i);
            gpu->bound = (Framebuffer){0};
        }
    if (texture->image != texture->name)
        glDeleteTextures(1, &texture->image);
    glDeleteTextures(1, &texture->name);
    gpu->bytes -= bytes_of_texture(&texture->desc);
    *texture = (Texture){.label = texture->label};
}

Texture *texture_create(Gpu *gpu, const char *label)
{
    Texture *texture = allocate(1, sizeof *texture);
    texture->label = label;
    arrput(gpu->textures, texture);
    return texture;
}

static void set_sampling(GLuint name, const TextureDesc *desc)
{
    const bool linear = desc->filter == GL_LINEAR;
    const GLint filter = linear ? GL_LINEAR : GL_NEAREST;
    const GLint with_mipmaps = linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_NEAREST;
    glTextureParameteri(name, GL_TEXTURE_MAG_FILTER, filter);
    glTextureParameteri(name, GL_TEXTURE_MIN_FILTER, desc->levels > 1 ? with_mipmaps : filter);
    glTextureParameteri(name, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTextureParameteri(name, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

bool texture_reserve(Gpu *gpu, Texture *texture, TextureDesc desc)
{
    if (memcmp(&desc, &texture->desc, sizeof desc) == 0)
        return false;
    release(gpu, texture);
    texture->mark = 0;
    const GLsizei levels = (GLsizei)MAX(desc.levels, 1);
    const GLsizei width = (GLsizei)desc.width, height = (GLsizei)desc.height;
    glCreateTextures(desc.layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, 1, &texture->name);
    glObjectLabel(GL_TEXTURE, texture->name, -1, texture->label);
    if (desc.layers)
        glTextureStorage3D(texture->name, levels, desc.format, width, height, (GLsizei)desc.layers);
    else
        glTextureStorage2D(texture->name, levels, desc.format, width, height);

    GLint has_storage = 0;
    glGetTextureParameteriv(texture->name, GL_TEXTURE_IMMUTABLE_FORMAT, &has_storage);
    if (!has_storage) {
        gl_fail_for_memory(gpu->gl);
        return false;
    }
    set_sampling(texture->name, &desc);
    texture->desc = desc;
    texture->image = texture->name;
    gpu->bytes += bytes_of_texture(&desc);
    if (desc.format == GL_SRGB8_ALPHA8) {
        glGenTextures(1, &texture->image);
        glTextureView(texture->image, GL_TEXTURE_2D, texture->name, GL_RGBA8, 0, 1, 0, 1);
    }
    return true;
}

static void wait_for_shaders(Gpu *gpu, const Texture *texture)
{
    barriers_before_use(&gpu->barriers, &texture->usage, GL_TEXTURE_UPDATE_BARRIER_BIT);
    barriers_issue(&gpu->barriers);
}

void texture_zero(Gpu *gpu, Texture *texture)
{
    wait_for_shaders(gpu, texture);
    const GLenum format = texture->desc.format == GL_R32UI ? GL_RED_INTEGER : GL_RED;
    for (uint32_t level = 0; texture->name && level < MAX(texture->desc.levels, 1); level++)
        glClearTexImage(texture->name, (GLint)level, format, GL_UNSIGNED_INT, NULL);
}

void *texture_read(Gpu *gpu, Texture *texture, GLenum format, GLenum type)
{
    const size_t row = (size_t)texture->desc.width * 4, bytes = row * texture->desc.height;
    uint8_t *texels = allocate(bytes + row, 1);
    wait_for_shaders(gpu, texture);
    glGetTextureImage(texture->image, 0, format, type, (GLsizei)bytes, texels);

    uint8_t *spare = texels + bytes;
    for (uint8_t *top = texels, *bottom = spare - row; top < bottom; top += row, bottom -= row) {
        memcpy(spare, top, row);
        memcpy(top, bottom, row);
        memcpy(bottom, spare, row);
    }
    return texels;
}

static void attach(GLuint framebuffer, GLenum attachment, const Texture *texture, uint32_t layer)
{
    if (texture && texture->desc.layers)
        glNamedFramebufferTextureLayer(framebuffer, attachment, texture->name, 0, (GLint)layer);
    else if (texture)
        glNamedFramebufferTexture(framebuffer, attachment, texture->name, 0);
}

static Framebuffer find_framebuffer(Gpu *gpu, Framebuffer wanted)
{
    for (uint32_t i = 0; i < count_of(gpu->framebuffers); i++) {
        const Framebuffer made = gpu->framebuffers[i];
        if (made.color == wanted.color && made.depth == wanted.depth && made.layer == wanted.layer)
            return made;
    }
    glCreateFramebuffers(1, &wanted.name);
    attach(wanted.name, GL_COLOR_ATTACHMENT0, wanted.color, wanted.layer);
    attach(wanted.name, GL_DEPTH_ATTACHMENT, wanted.depth, wanted.layer);
    if (!wanted.color)
        glNamedFramebufferDrawBuffer(wanted.name, GL_NONE);
    // With a size, it is complete even with no attachment.
    glNamedFramebufferParameteri(wanted.name, GL_FRAMEBUFFER_DEFAULT_WIDTH, 1);
    glNamedFramebufferParameteri(wanted.name, GL_FRAMEBUFFER_DEFAULT_HEIGHT, 1);
    arrput(gpu->framebuffers, wanted);
    return wanted;
}

GLuint framebuffer_bind(Gpu *gpu, Texture *color, Texture *depth, uint32_t layer)
{
    if (color)
        barriers_before_use(&gpu->barriers, &color->usage, GL_FRAMEBUFFER_BARRIER_BIT);
    barriers_issue(&gpu->barriers);
    if (color)
        color->usage.used = ++gpu->barriers.passes;

    const Framebuffer framebuffer = find_framebuffer(gpu, (Framebuffer){0, color, depth, layer});
    if (framebuffer.name != gpu->bound.name)
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name);
    gpu->bound = framebuffer;
    gpu->drawn_to_bound = true;
    return framebuffer.name;
}

void textures_destroy(Gpu *gpu)
{
    for (uint32_t i = 0; i < count_of(gpu->textures); i++) {
        release(gpu, gpu->textures[i]);
        free(gpu->textures[i]);
    }
    for (uint32_t i = 0; i < count_of(gpu->framebuffers); i++)
        glDeleteFramebuffers(1, &gpu->framebuffers[i].name);
    arrfree(gpu->textures);
    arrfree(gpu->framebuffers);
}
