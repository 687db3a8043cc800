// Each texture as a layer of one of a few arrays.
#include <stb/stb_image_resize.h>

#include "lib/layout/materials/size_classes.h"
#include "lib/world/textures/texture_set.h"

static stbir_edge edge_of(uint32_t map_flags, int axis)
{
    return map_flags & (MAP_CLAMPS_U | MAP_MIRRORS_U) << axis ? STBIR_EDGE_CLAMP : STBIR_EDGE_WRAP;
}

// Enlarges as the GPU's own filter would, so that the layer looks like the image.
static uint8_t *enlarged(const Image *image, const SizeClass *size, uint32_t map_flags)
{
    uint8_t *pixels = allocate((size_t)size->width * size->height, 4);
    const stbir_filter filter =
        map_flags & MAP_IS_NEAREST ? STBIR_FILTER_BOX : STBIR_FILTER_TRIANGLE;
    stbir_resize(image->pixels, (int)image->width, (int)image->height, 0, pixels, (int)size->width,
                 (int)size->height, 0, STBIR_TYPE_UINT8, 4, 3, STBIR_FLAG_ALPHA_PREMULTIPLIED,
                 edge_of(map_flags, 0), edge_of(map_flags, 1), filter, filter,
                 size->srgb ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR, NULL);
    return pixels;
}

static void upload_layer(GLuint array, uint32_t layer, const SizeClass *size, const Image *image,
                         uint32_t map_flags)
{
    const bool fits = image->width == size->width && image->height == size->height;
    uint8_t *larger = fits ? NULL : enlarged(image, size, map_flags);
    glTextureSubImage3D(array, 0, 0, 0, (GLint)layer, (GLsizei)size->width, (GLsizei)size->height,
                        1, GL_RGBA, GL_UNSIGNED_BYTE, fits ? image->pixels : larger);
    free(larger);
}

static void fill_arrays(TextureSet *set, const Scene *scene, MaterialTable *table,
                        const SizeClasses *classes, const ArraySlot *slots, GLuint sampler)
{
    for (uint32_t i = 0; i < classes->array_count; i++) {
        const SizeClass *size = &classes->arrays[i];
        texture_set_add(set, size->width, size->height, size->layers, size->srgb);
    }
    bool *uploaded = allocate(count_of(table->textures), sizeof *uploaded);
    for (uint32_t i = 0; i < count_of(table->materials) * SLOT_COUNT; i++) {
        GpuMap *map = &table->materials[i / SLOT_COUNT].maps[i % SLOT_COUNT];
        if (!(map->flags & MAP_IS_USED))
            continue;
        const uint32_t texture = map->texture[0];
        const ArraySlot slot = slots[texture];
        const SizeClass *size = &classes->arrays[slot.array];
        if (!uploaded[texture])
            upload_layer(set->textures[slot.array], slot.layer, size,
                         &scene->images[table->textures[texture].image], map->flags);
        uploaded[texture] = true;
        texture_set_bind(set, i / SLOT_COUNT, i % SLOT_COUNT, set->textures[slot.array], sampler);
        map->texture[0] = slot.array;
        map->texture[1] = slot.layer;
        map->layer_size = size->height << 16 | size->width;
    }
    free(uploaded);
    for (uint32_t i = 0; i < classes->array_count; i++)
        glGenerateTextureMipmap(set->textures[i]);
}

bool make_arrays(TextureSet *set, const Renderer *r, MaterialTable *table, Error *error)
{
    const Scene *scene = r->layout->scene;
    const uint32_t count = count_of(table->textures), layers = r->gl->can.array_layers;
    SizeClass *sizes = allocate(count, sizeof *sizes);
    for (uint32_t i = 0; i < count; i++) {
        const Image *image = &scene->images[table->textures[i].image];
        sizes[i] = (SizeClass){image->width, image->height, table->textures[i].srgb, 1};
    }
    SizeClasses classes;
    ArraySlot *slots = allocate(count, sizeof *slots);
    const bool fits = assign_size_classes(sizes, count, layers, &classes, slots);
    if (fits)
        fill_arrays(set, scene, table, &classes, slots, texture_set_sampler(set, r->gl, 0));
    free(sizes);
    free(slots);
    return fits || failure(error, "%u textures do not fit this driver's %d arrays of %u layers",
                           count, TEXTURE_ARRAY_COUNT, layers);
}
