// Textures and materials. They reach the GPU with the next frame.
#include <string.h>

#include "lib/api/checks.h"

_Static_assert((int)OD_MAP_KINDS == (int)MAP_KINDS &&
                   (int)OD_FORMAT_BC7 + 1 == (int)IMAGE_FORMATS &&
                   (int)OD_WRAP_MIRROR == (int)WRAP_MIRROR &&
                   (int)OD_ALPHA_BLEND == (int)ALPHA_BLEND,
               "the public enums follow the scene's");

// Without its pixels.
static Image check_image(OdWorld *world, const OdTextureDesc *desc)
{
    REQUIRE_POINTER(world, desc);
    REQUIRE_POINTER(world, desc->pixels);
    const uint32_t largest = world->programs ? world->programs->gl->can.texture_size : UINT16_MAX;
    REQUIRE(world, MIN(desc->width, desc->height) > 0 && MAX(desc->width, desc->height) <= largest,
            INVALID_ARGUMENT, "a texture of %ux%u: each side must be from 1 to %u", desc->width,
            desc->height, largest);
    const Image image = {desc->width, desc->height, NULL, (ImageFormat)desc->format, desc->mipmaps};
    REQUIRE(world,
            (uint32_t)desc->format < IMAGE_FORMATS && desc->mipmaps <= image_most_mipmaps(&image),
            INVALID_ARGUMENT, "a texture has an unknown format or too many mipmaps");
    return image;
}

static Image with_pixels(Image image, const void *pixels)
{
    image.pixels = memcpy(reallocate(NULL, image_bytes(&image)), pixels, image_bytes(&image));
    return image;
}

static bool samples(const Material *material, uint32_t image)
{
    for (MapKind kind = 0; kind < MAP_KINDS; kind++)
        if (material->maps[kind].used && material->maps[kind].image == image)
            return true;
    return false;
}

static void replace_image(Editor *editor, uint32_t index, Image with)
{
    builder_retire(&editor->builder, (struct Retired){.image = editor->scene->images[index]});
    editor->scene->images[index] = with;
    texture_set_forget(&editor->renderer->textures.set, index);
}

OdTexture od_texture_add(OdWorld *world, const OdTextureDesc *desc)
{
    WORLD_CALL(world, (OdTexture){0})
    const Image shape = check_image(world, desc);
    const uint32_t index = handle_reserve(&world->textures);
    reserve_more(world->scene->images, 1);
    const Image image = with_pixels(shape, desc->pixels);
    if (index == count_of(world->scene->images))
        arrput(world->scene->images, image);
    world->scene->images[index] = image;
    return (OdTexture){handle_add(&world->textures, 0)};
}

OdResult od_texture_update(OdWorld *world, OdTexture texture, const OdTextureDesc *desc)
{
    WORLD_CALL(world, world->error.code)
    checked_handle(world, &world->textures, texture.id, "texture");
    const Image shape = check_image(world, desc);
    Editor *editor = world_edit(world);
    const Material *materials = world->scene->materials;
    reserve_more(editor->builder.retired, 1);
    reserve_more(world->renderer->textures.changed, count_of(materials));
    replace_image(editor, handle_index(texture.id), with_pixels(shape, desc->pixels));
    for (uint32_t i = 0; i < count_of(materials); i++)
        if (samples(&materials[i], handle_index(texture.id)))
            arrput(world->renderer->textures.changed, i);
    return OD_OK;
}

OdResult od_texture_remove(OdWorld *world, OdTexture texture)
{
    WORLD_CALL(world, world->error.code)
    checked_handle(world, &world->textures, texture.id, "texture");
    for (uint32_t i = 0; i < count_of(world->scene->materials); i++)
        REQUIRE(world, !samples(&world->scene->materials[i], handle_index(texture.id)), IN_USE,
                "a material uses the texture");
    Editor *editor = world_edit(world);
    reserve_more(editor->builder.retired, 1);
    replace_image(editor, handle_index(texture.id), (Image){0});
    handle_remove(&world->textures, texture.id);
    return OD_OK;
}

OdMaterialDesc od_material_defaults(void)
{
    const Material plain = material_plain(v3(1, 1, 1));
    OdMaterialDesc desc = {0};
#define COPY_FACTOR(name) memcpy(&desc.name, &plain.name, sizeof desc.name);
    MATERIAL_FACTORS(COPY_FACTOR)
    return desc;
}

static Map read_map(OdWorld *world, const OdMap *given)
{
    if (given->texture.id == 0)
        return (Map){0};
    checked_handle(world, &world->textures, given->texture.id, "texture");
    REQUIRE(world,
            given->uv_set < 2 && (uint32_t)given->wrap[0] <= OD_WRAP_MIRROR &&
                (uint32_t)given->wrap[1] <= OD_WRAP_MIRROR,
            INVALID_ARGUMENT, "a map has an unknown wrap mode or UV set");
    Map map = map_of_image(handle_index(given->texture.id));
    map.sampler =
        (Sampler){{(Wrap)given->wrap[0], (Wrap)given->wrap[1]}, given->nearest, given->no_mipmaps};
    map.uv_set = given->uv_set;
    if (given->has_uv_transform)
        memcpy(map.uv_transform, given->uv_transform, sizeof map.uv_transform);
    check_finite(world, map.uv_transform, sizeof map.uv_transform, "a map's uv_transform");
    return map;
}

static void check_ranges(OdWorld *world, const OdMaterialDesc *desc)
{
#define CHECK_SHARE(name)                                                                          \
    REQUIRE(world, desc->name >= 0 && desc->name <= 1, INVALID_ARGUMENT,                           \
            #name " must be from 0 to 1")
    CHECK_SHARE(metallic);
    CHECK_SHARE(roughness);
    CHECK_SHARE(specular);
    CHECK_SHARE(transmission);
    CHECK_SHARE(clearcoat);
    CHECK_SHARE(clearcoat_roughness);
    CHECK_SHARE(sheen_roughness);
    REQUIRE(world, desc->ior == 0 || desc->ior >= 1, INVALID_ARGUMENT,
            "ior must be 0, or 1 or more");
}

static Material read_material(OdWorld *world, const OdMaterialDesc *desc)
{
    REQUIRE_POINTER(world, desc);
    REQUIRE(world, (uint32_t)desc->alpha_mode <= OD_ALPHA_BLEND, INVALID_ARGUMENT,
            "unknown alpha_mode");
    Material material = {.alpha_mode = (AlphaMode)desc->alpha_mode,
                         .double_sided = desc->double_sided,
                         .unlit = desc->unlit};
#define READ_FACTOR(name)                                                                          \
    check_finite(world, &desc->name, sizeof desc->name, #name);                                    \
    memcpy(&material.name, &desc->name, sizeof material.name);
    MATERIAL_FACTORS(READ_FACTOR)
    check_ranges(world, desc);
    for (MapKind kind = 0; kind < MAP_KINDS; kind++)
        material.maps[kind] = read_map(world, &desc->maps[kind]);
    return material;
}

static void reserve_change(OdWorld *world)
{
    if (world->renderer)
        reserve_more(world->renderer->textures.changed, 1);
}

static void set_material(OdWorld *world, uint32_t index, const Material *material)
{
    world->scene->materials[index] = *material;
    if (!world->renderer)
        return;
    arrput(world->renderer->textures.changed, index);
    world->renderer->scene.features |= material_features(material);
}

OdMaterial od_material_add(OdWorld *world, const OdMaterialDesc *desc)
{
    WORLD_CALL(world, (OdMaterial){0})
    const Material material = read_material(world, desc);
    const uint32_t index = handle_reserve(&world->materials);
    reserve_change(world);
    if (index == count_of(world->scene->materials))
        arrput(world->scene->materials, material);
    set_material(world, index, &material);
    return (OdMaterial){handle_add(&world->materials, 0)};
}

OdResult od_material_update(OdWorld *world, OdMaterial material, const OdMaterialDesc *desc)
{
    WORLD_CALL(world, world->error.code)
    checked_handle(world, &world->materials, material.id, "material");
    const uint32_t index = handle_index(material.id);
    const Material with = read_material(world, desc);
    Editor *editor = world_edit(world);
    reserve_change(world);
    models_change_material(editor, index, &with);
    set_material(world, index, &with);
    return OD_OK;
}

OdResult od_material_remove(OdWorld *world, OdMaterial material)
{
    WORLD_CALL(world, world->error.code)
    checked_handle(world, &world->materials, material.id, "material");
    const uint32_t index = handle_index(material.id);
    Editor *editor = world_edit(world);
    REQUIRE(world, models_usage(editor, NO_MESH, index) == UNUSED, IN_USE,
            "objects use the material");
    reserve_change(world);
    models_remove_unused(editor, NO_MESH, index);
    const Material plain = material_plain(v3(1, 1, 1)); // which holds on to no texture
    set_material(world, index, &plain);
    handle_remove(&world->materials, material.id);
    return OD_OK;
}
