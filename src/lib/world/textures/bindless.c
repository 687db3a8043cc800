// A handle per pair of texture and sampler. Taking it freezes the state of both.
#include "lib/world/textures/texture_set.h"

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

// A mipmapped 2D texture for each of the table's, in its order.
static void upload_textures(TextureSet *set, const Scene *scene, const MaterialTable *table)
{
    for (uint32_t i = 0; i < count_of(table->textures); i++) {
        const Image *image = &scene->images[table->textures[i].image];
        const GLuint texture =
            texture_set_add(set, image->width, image->height, 0, table->textures[i].srgb);
        glTextureSubImage2D(texture, 0, 0, 0, (GLsizei)image->width, (GLsizei)image->height,
                            GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
        glGenerateTextureMipmap(texture);
    }
}

void make_bindless(TextureSet *set, const Renderer *r, MaterialTable *table)
{
    upload_textures(set, r->layout->scene, table);
    uint64_t *seen = allocate(count_of(table->textures), sizeof *seen);
    for (uint32_t i = 0; i < count_of(table->materials); i++)
        for (int slot = 0; slot < SLOT_COUNT; slot++) {
            GpuMap *map = &table->materials[i].maps[slot];
            if (!(map->flags & MAP_IS_USED))
                continue;
            const GLuint texture = set->textures[map->texture[0]];
            const GLuint sampler = texture_set_sampler(set, r->gl, map->flags);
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
