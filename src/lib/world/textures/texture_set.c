#include "lib/world/textures/texture_set.h"

#include "lib/world/textures/upload_levels.h"

void texture_set_free(TextureSet *set)
{
    for (uint32_t i = 0; i < count_of(set->handles); i++)
        glMakeTextureHandleNonResidentARB(set->handles[i]);
    glDeleteTextures((GLsizei)count_of(set->textures), set->textures);
    glDeleteSamplers(SAMPLER_KINDS, set->samplers);
    arrfree(set->handles);
    arrfree(set->textures);
    free(set->bindings);
    *set = (TextureSet){0};
}

GLuint texture_set_add(TextureSet *set, Image shape, uint32_t layers, bool srgb)
{
    shape.mipmaps = image_most_mipmaps(&shape);
    const GLsizei levels = (GLsizei)shape.mipmaps + 1, width = (GLsizei)shape.width,
                  height = (GLsizei)shape.height;
    const GLenum format = internal_format(shape.format, srgb);
    GLuint texture;
    glCreateTextures(layers ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, 1, &texture);
    if (layers)
        glTextureStorage3D(texture, levels, format, width, height, (GLsizei)layers);
    else
        glTextureStorage2D(texture, levels, format, width, height);
    if (shape.format == IMAGE_BC4)
        glTextureParameteriv(texture, GL_TEXTURE_SWIZZLE_RGBA,
                             (GLint[]){GL_RED, GL_RED, GL_RED, GL_ONE});
    arrput(set->textures, texture);
    set->bytes += (int64_t)image_bytes(&shape) * MAX(layers, 1);
    return texture;
}

void texture_set_bind(TextureSet *set, uint32_t material, uint32_t slot, GLuint texture,
                      GLuint sampler)
{
    MaterialBinding *binding = &set->bindings[material];
    binding->textures[slot] = texture;
    binding->samplers[slot] = sampler;
    binding->slot_count = MAX(binding->slot_count, slot + 1);
}

uint32_t sampler_kind(uint32_t map_flags)
{
    _Static_assert(MAP_SAMPLER_FLAGS / MAP_IS_NEAREST == SAMPLER_KINDS - 1,
                   "the flags are adjacent");
    return (map_flags & MAP_SAMPLER_FLAGS) / MAP_IS_NEAREST;
}

static GLint wrap_mode(uint32_t flags, int axis)
{
    if (flags & MAP_CLAMPS_U << axis)
        return GL_CLAMP_TO_EDGE;
    return flags & MAP_MIRRORS_U << axis ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

GLuint texture_set_sampler(TextureSet *set, const Capabilities *can, uint32_t map_flags)
{
    GLuint *sampler = &set->samplers[sampler_kind(map_flags)];
    if (*sampler)
        return *sampler;
    glCreateSamplers(1, sampler);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wrap_mode(map_flags, 0));
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wrap_mode(map_flags, 1));
    glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER,
                        map_flags & MAP_IS_NEAREST ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER,
                        map_flags & MAP_HAS_NO_MIPMAPS ? GL_LINEAR : GL_LINEAR_MIPMAP_LINEAR);
    // Some drivers filter smoothly, whatever the filter, once anisotropy is on.
    if (can->anisotropy > 1 && !(map_flags & (MAP_IS_NEAREST | MAP_HAS_NO_MIPMAPS)))
        glSamplerParameterf(*sampler, GL_TEXTURE_MAX_ANISOTROPY,
                            MIN(can->anisotropy, MAP_ANISOTROPY));
    return *sampler;
}
