// Each texture as a layer of one of a few arrays, which are all RGBA8.
#include "lib/layout/materials/size_classes.h"
#include "lib/world/textures/texture_set.h"
#include "lib/world/textures/upload_levels.h"

// GL can only make the mipmaps of a whole array, over whatever its layers had. So it does that
// once the layers that need it are there, and the others come after.
static void fill_array(TextureSet *set, const Image *images, const TextureSource *sources,
                       const ArraySlot *slots, const SizeClass *size)
{
    const uint32_t number = count_of(set->textures);
    const GLuint array = texture_set_add(set, (Image){.width = size->width, .height = size->height},
                                         size->layers, size->srgb);
    for (int late = 0; late < 2; late++) {
        bool lacks_mipmaps = false;
        for (uint32_t i = 0; i < count_of(sources); i++) {
            if (slots[i].array != number)
                continue;
            const TextureRequest request = {.image = &images[sources[i].image],
                                            .use = sources[i].use,
                                            .width = size->width,
                                            .height = size->height,
                                            .sampler = sources[i].sampler};
            if (leaves_mipmaps_to_gpu(&request) == late)
                continue;
            TextureLevels levels = texture_levels(&request);
            upload_levels(array, (GLint)slots[i].layer, &levels, size->srgb);
            texture_levels_free(&levels);
            lacks_mipmaps = !late;
        }
        if (lacks_mipmaps)
            glGenerateTextureMipmap(array);
    }
}

static void fill_arrays(TextureSet *set, const Image *images, MaterialTable *table,
                        const SizeClasses *classes, const ArraySlot *slots, GLuint sampler)
{
    for (uint32_t i = 0; i < classes->array_count; i++)
        fill_array(set, images, table->textures, slots, &classes->arrays[i]);
    for (uint32_t i = 0; i < count_of(table->materials) * SLOT_COUNT; i++) {
        GpuMap *map = &table->materials[i / SLOT_COUNT].maps[i % SLOT_COUNT];
        if (!(map->flags & MAP_IS_USED))
            continue;
        const ArraySlot slot = slots[map->texture[0]];
        const SizeClass *size = &classes->arrays[slot.array];
        texture_set_bind(set, i / SLOT_COUNT, i % SLOT_COUNT, set->textures[slot.array], sampler);
        map->texture[0] = slot.array;
        map->texture[1] = slot.layer;
        map->layer_size = size->height << 16 | size->width;
    }
}

bool make_arrays(TextureSet *set, const Capabilities *can, const Image *images,
                 MaterialTable *table, Error *error)
{
    const uint32_t count = count_of(table->textures), layers = can->array_layers;
    SizeClass *sizes = allocate(count, sizeof *sizes);
    for (uint32_t i = 0; i < count; i++) {
        const Image *image = &images[table->textures[i].image];
        sizes[i] = (SizeClass){image->width, image->height, table->textures[i].use.srgb, 1};
    }
    SizeClasses classes;
    ArraySlot *slots = allocate(count, sizeof *slots);
    const bool fits = assign_size_classes(sizes, count, layers, &classes, slots);
    if (fits)
        fill_arrays(set, images, table, &classes, slots, texture_set_sampler(set, can, 0));
    free(sizes);
    free(slots);
    return fits || failure(error, "%u textures do not fit this driver's %d arrays of %u layers",
                           count, TEXTURE_ARRAY_COUNT, layers);
}
