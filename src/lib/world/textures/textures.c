#include "lib/world/textures/textures.h"

void material_textures_free(MaterialTextures *textures)
{
    texture_set_free(&textures->set);
    arrfree(textures->changed);
    textures->mode = TEXTURES_BEST;
}

static bool check_image_sizes(const Image *images, const Capabilities *can, Error *error)
{
    for (uint32_t i = 0; i < count_of(images); i++)
        if (MAX(images[i].width, images[i].height) > can->texture_size)
            return failure(error, "a texture of %ux%u is past this driver's limit of %u a side",
                           images[i].width, images[i].height, can->texture_size);
    return true;
}

// Turns TEXTURES_BEST into one of the others.
static bool choose_mode(TextureMode *mode, const MaterialTable *table, const Capabilities *can,
                        Error *error)
{
    const uint32_t handles = count_handles(table);
    const bool handles_fit = handles <= can->most_bindless_handles;
    if (*mode == TEXTURES_BEST)
        *mode = can->bindless && handles_fit ? TEXTURES_BINDLESS : TEXTURES_ARRAY;
    if (*mode == TEXTURES_BINDLESS && !can->bindless)
        return failure(error, "bindless textures need GL_ARB_bindless_texture, which %s lacks",
                       can->renderer);
    return *mode != TEXTURES_BINDLESS || handles_fit ||
           failure(error, "the scene needs %u bindless handles, and %s can hold %u", handles,
                   can->renderer, can->most_bindless_handles);
}

static bool upload(MaterialTextures *textures, Gpu *gpu, const Scene *scene, MaterialTable *table,
                   TextureMode mode, Buffer *materials, Error *error)
{
    material_textures_free(textures);
    const Capabilities *can = &gpu->gl->can;
    TextureSet *set = &textures->set;
    set->is_bindless = mode == TEXTURES_BINDLESS;
    bool ok = check_image_sizes(scene->images, can, error) &&
              (set->is_bindless || texture_set_plan(set, can, scene->images, table, error));
    for (uint32_t i = 0; ok && i < count_of(table->materials); i++) // each is known to fit
        texture_set_put(set, can, scene->images, table->textures, i, &table->materials[i]);
    buffer_fill(gpu, materials, CONTENTS(table->materials));
    ok = ok && gl_check(gpu->gl, error);
    textures->mode = ok ? mode : TEXTURES_BEST;
    return ok;
}

// False if its textures do not fit beside the others as those are arranged now.
static bool upload_one(TextureSet *set, Gpu *gpu, const Scene *scene, uint32_t material,
                       Buffer *materials)
{
    Scene one = {.images = scene->images};
    arrput(one.materials, scene->materials[material]);
    MaterialTable table = pack_materials(&one);
    const bool fits = texture_set_put(set, &gpu->gl->can, scene->images, table.textures, material,
                                      table.materials);
    buffer_grow(gpu, materials, count_of(scene->materials) * sizeof(GpuMaterial));
    buffer_write(gpu, materials, material * sizeof(GpuMaterial), CONTENTS(table.materials));
    material_table_free(&table);
    arrfree(one.materials);
    return fits;
}

bool use_textures(MaterialTextures *textures, Gpu *gpu, const Scene *scene, TextureMode mode,
                  Buffer *materials, Error *error)
{
    for (; textures->mode != TEXTURES_BEST && count_of(textures->changed) > 0;
         arrsetlen(textures->changed, count_of(textures->changed) - 1))
        if (!upload_one(&textures->set, gpu, scene, arrlast(textures->changed), materials))
            textures->mode = TEXTURES_BEST; // so all are arranged anew
    if (textures->mode == TEXTURES_BEST || mode != textures->asked) {
        MaterialTable table = pack_materials(scene);
        TextureMode chosen = mode;
        const bool ok = choose_mode(&chosen, &table, &gpu->gl->can, error) &&
                        (chosen == textures->mode ||
                         upload(textures, gpu, scene, &table, chosen, materials, error));
        material_table_free(&table);
        if (!ok)
            return false;
        textures->asked = mode;
    }
    bind_textures(textures, gpu->gl);
    return true;
}

void bind_textures(MaterialTextures *textures, const Gl *gl)
{
    TextureSet *set = &textures->set;
    if (textures->mode != TEXTURES_ARRAY || set->arrays.count == 0)
        return;
    // Spare units repeat an array, since the name 0 would unbind a host's other kinds of texture.
    GLuint arrays[TEXTURE_ARRAY_COUNT], samplers[TEXTURE_ARRAY_COUNT];
    for (uint32_t i = 0; i < TEXTURE_ARRAY_COUNT; i++) {
        arrays[i] = set->arrays.arrays[i % set->arrays.count].name;
        samplers[i] = texture_set_sampler(set, &gl->can, 0);
    }
    glBindTextures(TEXTURE_ARRAYS, TEXTURE_ARRAY_COUNT, arrays);
    glBindSamplers(TEXTURE_ARRAYS, TEXTURE_ARRAY_COUNT, samplers);
}
