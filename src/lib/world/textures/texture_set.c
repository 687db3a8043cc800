#include "lib/world/textures/texture_set.h"

#include "lib/world/textures/upload_levels.h"

static uint32_t sampler_kind(uint32_t map_flags)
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

uint32_t count_handles(const MaterialTable *table)
{
    uint64_t *kinds = allocate(count_of(table->textures), sizeof *kinds);
    for (uint32_t i = 0; i < count_of(table->materials) * SLOT_COUNT; i++) {
        const GpuMap *map = &table->materials[i / SLOT_COUNT].maps[i % SLOT_COUNT];
        if (map->flags & MAP_IS_USED)
            kinds[map->texture[0]] |= (uint64_t)1 << sampler_kind(map->flags);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < count_of(table->textures); i++)
        count += (uint32_t)__builtin_popcountll(kinds[i]);
    free(kinds);
    return count;
}

// The driver compresses the mipmaps that a file lacks, and NVIDIA's darkens signed BC6H by a tenth.
static bool can_keep_blocks(const Image *image, bool srgb)
{
    return internal_format(image->format, srgb) != GL_NONE &&
           (image->format != IMAGE_BC6H_SIGNED || image->mipmaps == image_most_mipmaps(image));
}

// Without bindless textures it goes into that layer.
static uint32_t store(TextureSet *set, const Image *images, TextureSource source, ArraySlot layer)
{
    const Image *image = &images[source.image];
    const SizeClass *size = &set->arrays.arrays[layer.array].size;
    const TextureRequest request = {.image = image,
                                    .use = source.use,
                                    .keep_blocks =
                                        set->is_bindless && can_keep_blocks(image, source.use.srgb),
                                    .width = set->is_bindless ? image->width : size->width,
                                    .height = set->is_bindless ? image->height : size->height,
                                    .sampler = source.sampler};
    while (count_of(set->of_image) <= source.image)
        arrput(set->of_image, NULL);
    reserve_more(set->of_image[source.image], 1);
    reserve_more(set->stored, 1);
    reserve_more(set->free_entries, count_of(set->stored) + 1);

    StoredTexture texture = {source, .layer = layer};
    texture.name = upload_texture(&request, &texture.bytes);
    if (!set->is_bindless) {
        arrays_fill_layer(&set->arrays, layer, texture.name);
        glDeleteTextures(1, &texture.name);
        texture = (StoredTexture){source, .layer = layer};
    }
    set->bytes += texture.bytes;
    const uint32_t entry =
        count_of(set->free_entries) > 0 ? arrpop(set->free_entries) : count_of(set->stored);
    if (entry == count_of(set->stored))
        arrput(set->stored, texture);
    set->stored[entry] = texture;
    arrput(set->of_image[source.image], entry);
    return entry;
}

static SizeClass size_of(const Image *images, const TextureSource *source)
{
    const Image *image = &images[source->image];
    return (SizeClass){image->width, image->height, source->use.srgb, 1};
}

bool texture_set_plan(TextureSet *set, const Capabilities *can, const Image *images,
                      const MaterialTable *table, Error *error)
{
    const uint32_t count = count_of(table->textures), layers = can->array_layers;
    SizeClass *sizes = allocate(count, sizeof *sizes);
    for (uint32_t i = 0; i < count; i++)
        sizes[i] = size_of(images, &table->textures[i]);
    SizeClasses classes;
    ArraySlot *slots = allocate(count, sizeof *slots);
    const bool fits =
        assign_size_classes(sizes, count, can->texture_arrays, layers, &classes, slots);
    for (uint32_t i = 0; fits && i < classes.array_count; i++)
        arrays_add(&set->arrays, classes.arrays[i], &set->bytes);
    for (uint32_t i = 0; fits && i < count; i++)
        store(set, images, table->textures[i], slots[i]);
    free(sizes);
    free(slots);
    return fits || failure(error, "%u textures do not fit this driver's %u arrays of %u layers",
                           count, can->texture_arrays, layers);
}

// Its entry from 1, or 0 if there is no room.
static uint32_t find_or_store(TextureSet *set, const Capabilities *can, const Image *images,
                              const TextureSource *source)
{
    const uint32_t *known =
        source->image < count_of(set->of_image) ? set->of_image[source->image] : NULL;
    for (uint32_t i = 0; i < count_of(known); i++)
        if (texture_uses_match(set->stored[known[i]].source.use, source->use))
            return known[i] + 1;
    ArraySlot layer = {0};
    if (!set->is_bindless &&
        !arrays_take_layer(&set->arrays, size_of(images, source), can, &layer, &set->bytes))
        return 0;
    return store(set, images, *source, layer) + 1;
}

static void delete_stored(TextureSet *set, StoredTexture *texture)
{
    for (uint32_t kind = 0; kind < SAMPLER_KINDS; kind++)
        if (texture->resident >> kind & 1) {
            glMakeTextureHandleNonResidentARB(
                glGetTextureSamplerHandleARB(texture->name, set->samplers[kind]));
            set->handle_count--;
        }
    glDeleteTextures(1, &texture->name);
    set->bytes -= texture->bytes;
    *texture = (StoredTexture){0};
}

static void release(TextureSet *set, uint32_t entry)
{
    StoredTexture *texture = &set->stored[entry];
    if (--texture->users > 0)
        return;
    if (!set->is_bindless)
        arrput(set->arrays.arrays[texture->layer.array].free_layers, texture->layer.layer);
    uint32_t *known = set->of_image[texture->source.image];
    for (uint32_t i = count_of(known); i-- > 0;)
        if (known[i] == entry)
            arrdelswap(known, i);
    delete_stored(set, texture);
    arrput(set->free_entries, entry);
}

// Taking a handle freezes the state of its texture and its sampler.
static bool point_at_handle(TextureSet *set, const Capabilities *can, StoredTexture *texture,
                            GpuMap *map)
{
    const GLuint64 handle =
        glGetTextureSamplerHandleARB(texture->name, texture_set_sampler(set, can, map->flags));
    const uint64_t kind = (uint64_t)1 << sampler_kind(map->flags);
    if (!(texture->resident & kind)) { // making a handle resident twice is an error
        if (set->handle_count == can->most_bindless_handles)
            return false;
        glMakeTextureHandleResidentARB(handle);
        texture->resident |= kind;
        set->handle_count++;
    }
    map->texture[0] = (uint32_t)handle;
    map->texture[1] = (uint32_t)(handle >> 32);
    return true;
}

static void point_at_layer(const TextureSet *set, ArraySlot slot, GpuMap *map)
{
    const SizeClass *size = &set->arrays.arrays[slot.array].size;
    map->texture[0] = slot.array;
    map->texture[1] = slot.layer;
    map->layer_size = size->height << 16 | size->width;
}

// An array's name changes when it grows.
static void name_textures(TextureSet *set, MaterialBinding *binding)
{
    for (uint32_t slot = 0; slot < binding->slot_count; slot++)
        if (binding->stored[slot] > 0) {
            const StoredTexture *texture = &set->stored[binding->stored[slot] - 1];
            binding->textures[slot] =
                set->is_bindless ? texture->name : set->arrays.arrays[texture->layer.array].name;
        }
}

bool texture_set_put(TextureSet *set, const Capabilities *can, const Image *images,
                     const TextureSource *sources, uint32_t material, GpuMaterial *record)
{
    while (count_of(set->bindings) <= material)
        arrput(set->bindings, (MaterialBinding){0});
    const int64_t bytes = set->bytes;
    MaterialBinding binding = {0};
    for (uint32_t slot = 0; slot < SLOT_COUNT; slot++) {
        GpuMap *map = &record->maps[slot];
        if (!(map->flags & MAP_IS_USED))
            continue;
        binding.stored[slot] = find_or_store(set, can, images, &sources[map->texture[0]]);
        if (binding.stored[slot] == 0)
            return false;
        StoredTexture *texture = &set->stored[binding.stored[slot] - 1];
        texture->users++;
        binding.samplers[slot] = texture_set_sampler(set, can, set->is_bindless ? map->flags : 0);
        binding.slot_count = slot + 1;
        if (!set->is_bindless)
            point_at_layer(set, texture->layer, map);
        else if (!point_at_handle(set, can, texture, map))
            return false;
    }
    for (uint32_t slot = 0; slot < SLOT_COUNT; slot++)
        if (set->bindings[material].stored[slot] > 0)
            release(set, set->bindings[material].stored[slot] - 1);
    set->bindings[material] = binding;
    name_textures(set, &set->bindings[material]);
    for (uint32_t i = 0; !set->is_bindless && set->bytes != bytes && i < count_of(set->bindings);
         i++)
        name_textures(set, &set->bindings[i]);
    return true;
}

void texture_set_forget(TextureSet *set, uint32_t image)
{
    if (image < count_of(set->of_image))
        arrfree(set->of_image[image]);
}

void texture_set_free(TextureSet *set)
{
    for (uint32_t i = 0; i < count_of(set->stored); i++)
        delete_stored(set, &set->stored[i]);
    for (uint32_t i = 0; i < count_of(set->of_image); i++)
        arrfree(set->of_image[i]);
    arrays_free(&set->arrays);
    glDeleteSamplers(SAMPLER_KINDS, set->samplers);
    arrfree(set->stored);
    arrfree(set->free_entries);
    arrfree(set->of_image);
    arrfree(set->bindings);
    *set = (TextureSet){0};
}
