#include "lib/layout/materials/pack_materials.h"

_Static_assert(SLOT_COUNT == MAP_KINDS && SLOT_EMISSIVE == MAP_EMISSIVE, "slots follow MapKind");

static uint32_t map_flags(const Map *map)
{
    uint32_t flags = MAP_IS_USED | (map->uv_set == 1 ? MAP_ON_SECOND_UV : 0) |
                     (map->sampler.nearest ? MAP_IS_NEAREST : 0) |
                     (map->sampler.no_mipmaps ? MAP_HAS_NO_MIPMAPS : 0);
    for (int axis = 0; axis < 2; axis++) {
        flags |= map->sampler.wrap[axis] == WRAP_CLAMP ? MAP_CLAMPS_U << axis : 0;
        flags |= map->sampler.wrap[axis] == WRAP_MIRROR ? MAP_MIRRORS_U << axis : 0;
    }
    return flags;
}

static GpuMap pack_map(const Map *map, const Image *image, uint32_t texture)
{
    const float(*rows)[3] = map->uv_transform;
    return (GpuMap){.uv_matrix = {{rows[0][0], rows[1][0], rows[0][1], rows[1][1]}},
                    .uv_offset = {{rows[0][2], rows[1][2]}},
                    .size = {{(float)image->width, (float)image->height}},
                    .texture = {texture},
                    .flags = map_flags(map)};
}

static GpuMaterial pack_factors(const Material *material)
{
    const float *color = material->base_color, *emissive = material->emissive;
    return (GpuMaterial){.base_color = {{color[0], color[1], color[2], color[3]}},
                         .emissive = v3(emissive[0], emissive[1], emissive[2]),
                         .alpha_cutoff =
                             material->alpha_mode == ALPHA_MASK ? material->alpha_cutoff : 0,
                         .metallic = material->metallic,
                         .roughness = material->roughness,
                         .normal_scale = material->normal_scale,
                         .occlusion_strength = material->occlusion_strength,
                         .unlit = material->unlit};
}

// `known` lists the textures that the map's image has so far.
static uint32_t texture_of(MaterialTable *table, uint32_t **known, const Map *map, TextureUse use)
{
    for (uint32_t i = 0; i < count_of(*known); i++)
        if (texture_uses_match(table->textures[(*known)[i]].use, use))
            return (*known)[i];
    arrput(*known, count_of(table->textures));
    arrput(table->textures, ((TextureSource){map->image, use, map->sampler}));
    return arrlast(*known);
}

MaterialTable pack_materials(const Scene *scene)
{
    MaterialTable table = {0};
    uint32_t **known = allocate(count_of(scene->images), sizeof *known);
    for (uint32_t i = 0; i < count_of(scene->materials); i++) {
        GpuMaterial material = pack_factors(&scene->materials[i]);
        for (MapKind kind = 0; kind < MAP_KINDS; kind++) {
            const Map *map = &scene->materials[i].maps[kind];
            if (!map->used)
                continue;
            const TextureUse use = texture_use_of(&scene->materials[i], kind);
            material.maps[kind] = pack_map(map, &scene->images[map->image],
                                           texture_of(&table, &known[map->image], map, use));
        }
        arrput(table.materials, material);
    }
    for (uint32_t i = 0; i < count_of(scene->images); i++)
        arrfree(known[i]);
    free(known);
    return table;
}

void material_table_free(MaterialTable *table)
{
    arrfree(table->materials);
    arrfree(table->textures);
}
