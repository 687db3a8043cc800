#include "lib/world/textures/textures.h"

typedef struct {
    TextureMode mode; // TEXTURES_BEST while there are none
    TextureSet set;
    uint32_t handle_count;
} Textures;

static void create(Renderer *r, void *part)
{
    MaterialTable table = pack_materials(r->layout->scene);
    ((Textures *)part)->handle_count = count_handles(&table);
    material_table_free(&table);
}

static void destroy(Renderer *r, void *part)
{
    Textures *textures = part;
    r->texture_bytes -= textures->set.bytes;
    texture_set_free(&textures->set);
    textures->mode = TEXTURES_BEST;
}

static const PartKind TEXTURES = {sizeof(Textures), create, destroy};

static bool check_image_sizes(const Renderer *r, Error *error)
{
    const Image *images = r->layout->scene->images;
    for (uint32_t i = 0; i < count_of(images); i++)
        if (MAX(images[i].width, images[i].height) > r->gl->can.texture_size)
            return failure(error, "a texture of %ux%u is past this driver's limit of %u a side",
                           images[i].width, images[i].height, r->gl->can.texture_size);
    return true;
}

static bool upload(Renderer *r, Textures *textures, TextureMode mode, Error *error)
{
    destroy(r, textures);
    MaterialTable table = pack_materials(r->layout->scene);
    textures->set.bindings = allocate(count_of(table.materials), sizeof(MaterialBinding));
    bool ok = check_image_sizes(r, error);
    if (ok && mode == TEXTURES_BINDLESS)
        make_bindless(&textures->set, &r->gl->can, r->layout->scene->images, &table);
    else if (ok)
        ok = make_arrays(&textures->set, &r->gl->can, r->layout->scene->images, &table, error);
    r->texture_bytes += textures->set.bytes;
    buffer_create(&r->buffers, BUFFER_MATERIALS,
                  &(BufferDescription){"materials", CONTENTS(table.materials)});
    material_table_free(&table);

    ok = ok && gl_check(r->gl, error);
    textures->mode = ok ? mode : TEXTURES_BEST;
    return ok;
}

static void bind_arrays(const Renderer *r, TextureSet *set)
{
    GLuint arrays[TEXTURE_ARRAY_COUNT] = {0}, samplers[TEXTURE_ARRAY_COUNT];
    for (uint32_t i = 0; i < TEXTURE_ARRAY_COUNT; i++) {
        arrays[i] = i < count_of(set->textures) ? set->textures[i] : 0;
        samplers[i] = texture_set_sampler(set, &r->gl->can, 0);
    }
    glBindTextures(TEXTURE_ARRAYS, TEXTURE_ARRAY_COUNT, arrays);
    glBindSamplers(TEXTURE_ARRAYS, TEXTURE_ARRAY_COUNT, samplers);
}

bool use_textures(Renderer *r, TextureMode *mode, Error *error)
{
    Textures *textures = renderer_part(r, &TEXTURES);
    const Capabilities *can = &r->gl->can;
    const bool handles_fit = textures->handle_count <= can->most_bindless_handles;
    if (*mode == TEXTURES_BEST)
        *mode = can->bindless && handles_fit ? TEXTURES_BINDLESS : TEXTURES_ARRAY;
    if (*mode == TEXTURES_BINDLESS && !can->bindless)
        return failure(error, "bindless textures need GL_ARB_bindless_texture, which %s lacks",
                       can->renderer);
    if (*mode == TEXTURES_BINDLESS && !handles_fit)
        return failure(error, "the scene needs %u bindless handles, and %s can hold %u",
                       textures->handle_count, can->renderer, can->most_bindless_handles);

    if (textures->mode != *mode && !upload(r, textures, *mode, error))
        return false;
    bind_textures(r);
    return true;
}

void bind_textures(Renderer *r)
{
    Textures *textures = renderer_part(r, &TEXTURES);
    if (textures->mode == TEXTURES_ARRAY)
        bind_arrays(r, &textures->set);
}

const MaterialBinding *material_bindings(Renderer *r)
{
    return ((Textures *)renderer_part(r, &TEXTURES))->set.bindings;
}
