// A handle per pair of texture and sampler. Taking it freezes the state of both.
#include "lib/world/textures/texture_set.h"
#include "lib/world/textures/upload_levels.h"

// Marks the map's pair in `seen`, which has a word per texture. True the first time.
static bool is_new_pair(uint64_t *seen, const GpuMap *map)
{
    const uint64_t bit = (uint64_t)1 << sampler_kind(map->flags);
    const bool is_new = (map->flags & MAP_IS_USED) && !(seen[map->texture[0]] & bit);
    if (is_new)
        seen[map->texture[0]] |= bit;
    return is_new;
}

uint32_t count_handles(const MaterialTable *table)
{
    uint64_t *seen = allocate(count_of(table->textures), sizeof *seen);
    uint32_t count = 0;
    for (uint32_t i = 0; i < count_of(table->materials); i++)
        for (int slot = 0; slot < SLOT_COUNT; slot++)
            count += is_new_pair(seen, &table->materials[i].maps[slot]);
    free(seen);
    return count;
}

static void add_texture(TextureSet *set, const Image *image, TextureUse use)
{
    const TextureRequest request = {.image = image,
                                    .use = use,
                                    .keep_blocks =
                                        internal_format(image->format, use.srgb) != GL_NONE,
                                    .width = image->width,
                                    .height = image->height};
    TextureLevels levels = texture_levels(&request);
    const GLuint texture = texture_set_add(set, levels.first, 0, use.srgb);
    upload_levels(texture, NO_LAYER, &levels, use.srgb);
    if (leaves_mipmaps_to_gpu(&request))
        glGenerateTextureMipmap(texture);
    texture_levels_free(&levels);
}

void make_bindless(TextureSet *set, const Capabilities *can, const Image *images,
                   MaterialTable *table)
{
    for (uint32_t i = 0; i < count_of(table->textures); i++)
        add_texture(set, &images[table->textures[i].image], table->textures[i].use);
    uint64_t *seen = allocate(count_of(table->textures), sizeof *seen);
    for (uint32_t i = 0; i < count_of(table->materials); i++)
        for (int slot = 0; slot < SLOT_COUNT; slot++) {
            GpuMap *map = &table->materials[i].maps[slot];
            if (!(map->flags & MAP_IS_USED))
                continue;
            const GLuint texture = set->textures[map->texture[0]];
            const GLuint sampler = texture_set_sampler(set, can, map->flags);
            const GLuint64 handle = glGetTextureSamplerHandleARB(texture, sampler);
            texture_set_bind(set, i, (uint32_t)slot, texture, sampler);
            if (is_new_pair(seen, map)) { // making a handle resident twice is an error
                glMakeTextureHandleResidentARB(handle);
                arrput(set->handles, handle);
            }
            map->texture[0] = (uint32_t)handle;
            map->texture[1] = (uint32_t)(handle >> 32);
        }
    free(seen);
}
