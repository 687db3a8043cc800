#include "lib/world/textures/arrays.h"

#include "base/memory.h"
#include "lib/world/textures/upload_levels.h"

static Image shape_of(SizeClass size)
{
    Image shape = {.width = size.width, .height = size.height};
    shape.mipmaps = image_most_mipmaps(&shape);
    return shape;
}

static GLuint create_array(SizeClass size)
{
    GLuint name;
    glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &name);
    glTextureStorage3D(name, (GLsizei)shape_of(size).mipmaps + 1,
                       internal_format(IMAGE_RGBA8, size.srgb), (GLsizei)size.width,
                       (GLsizei)size.height, (GLsizei)size.layers);
    return name;
}

static void copy_layers(GLuint from, GLenum from_target, GLuint to, uint32_t first, SizeClass size)
{
    for (uint32_t level = 0; level <= shape_of(size).mipmaps; level++)
        glCopyImageSubData(from, from_target, (GLint)level, 0, 0, 0, to, GL_TEXTURE_2D_ARRAY,
                           (GLint)level, 0, 0, (GLint)first, (GLsizei)MAX(size.width >> level, 1),
                           (GLsizei)MAX(size.height >> level, 1), (GLsizei)size.layers);
}

static int64_t layer_bytes(SizeClass size)
{
    const Image shape = shape_of(size);
    return (int64_t)image_bytes(&shape);
}

void arrays_add(TextureArrays *all, SizeClass size, int64_t *bytes)
{
    all->arrays[all->count++] = (TextureArray){create_array(size), size, NULL};
    *bytes += layer_bytes(size) * size.layers;
}

static void grow(TextureArray *array, uint32_t most_layers, int64_t *bytes)
{
    const SizeClass old = array->size;
    const uint32_t layers = MIN(old.layers + old.layers / 2 + 1, most_layers);
    reserve_more(array->free_layers, layers);
    array->size.layers = layers;
    const GLuint larger = create_array(array->size);
    copy_layers(array->name, GL_TEXTURE_2D_ARRAY, larger, 0, old);
    glDeleteTextures(1, &array->name);
    array->name = larger;
    for (uint32_t layer = layers; layer-- > old.layers;)
        arrput(array->free_layers, layer);
    *bytes += layer_bytes(old) * (layers - old.layers);
}

bool arrays_take_layer(TextureArrays *all, SizeClass size, const Capabilities *can, ArraySlot *slot,
                       int64_t *bytes)
{
    TextureArray *best = NULL;
    for (TextureArray *array = all->arrays; array < all->arrays + all->count; array++)
        if (array->size.srgb == size.srgb && array->size.width >= size.width &&
            array->size.height >= size.height &&
            (count_of(array->free_layers) > 0 || array->size.layers < can->array_layers) &&
            (!best || layer_bytes(array->size) < layer_bytes(best->size)))
            best = array;
    const bool is_exact =
        best && best->size.width == size.width && best->size.height == size.height;
    if (!is_exact && all->count < can->texture_arrays) {
        size.layers = 1;
        *slot = (ArraySlot){all->count, 0};
        arrays_add(all, size, bytes);
        return true;
    }
    if (!best)
        return false;
    if (count_of(best->free_layers) == 0)
        grow(best, can->array_layers, bytes);
    *slot = (ArraySlot){(uint32_t)(best - all->arrays), arrpop(best->free_layers)};
    return true;
}

void arrays_fill_layer(const TextureArrays *all, ArraySlot slot, GLuint texture)
{
    SizeClass one = all->arrays[slot.array].size;
    one.layers = 1;
    copy_layers(texture, GL_TEXTURE_2D, all->arrays[slot.array].name, slot.layer, one);
}

void arrays_free(TextureArrays *all)
{
    for (uint32_t i = 0; i < all->count; i++) {
        glDeleteTextures(1, &all->arrays[i].name);
        arrfree(all->arrays[i].free_layers);
    }
}
