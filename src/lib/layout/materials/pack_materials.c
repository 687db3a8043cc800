#include "lib/layout/materials/pack_materials.h"

_Static_assert(SLOT_COUNT == MAP_KINDS && SLOT_CLEARCOAT == MAP_CLEARCOAT, "slots follow MapKind");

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

static vec3s rgb(const float color[3])
{
    return v3(color[0], color[1], color[2]);
}

// Beer's law: after a distance d, exp(-absorption * d) of the light is left.
static vec3s absorption_of(const Material *material)
{
    vec3s absorption = v3(0, 0, 0);
    for (int i = 0; i < 3 && material->attenuation_distance > 0; i++)
        absorption.raw[i] = -logf(glm_clamp(material->attenuation_color[i], 1e-12f, 1)) /
                            MAX(material->attenuation_distance, 1e-12f);
    return absorption;
}

static GpuMaterial pack_factors(const Material *material)
{
    const float inverse_ior = material->ior > 0 ? 1 / material->ior : 0;
    const float amplitude = (1 - inverse_ior) / (1 + inverse_ior); // Fresnel's, head on
    return (GpuMaterial){
        .base_color = glms_vec4(rgb(material->base_color), material->base_color[3]),
        .emissive = rgb(material->emissive),
        .alpha_cutoff = material->alpha_mode == ALPHA_MASK ? material->alpha_cutoff : 0,
        .metallic = material->metallic,
        .roughness = material->roughness,
        .normal_scale = material->normal_scale,
        .occlusion_strength = material->occlusion_strength,
        .reflectance = glms_vec3_scale(rgb(material->specular_color), amplitude * amplitude),
        .specular = material->specular,
        .absorption = absorption_of(material),
        .thickness = material->thickness,
        .sheen_color = rgb(material->sheen_color),
        .sheen_roughness = material->sheen_roughness,
        .clearcoat = material->clearcoat,
        .clearcoat_roughness = material->clearcoat_roughness,
        .clearcoat_normal_scale = material->clearcoat_normal_scale,
        .transmission = material->transmission,
        .inverse_ior = inverse_ior,
        .translucency = material->translucency,
        .unlit = material->unlit,
        .blends_by_alpha = material->alpha_mode == ALPHA_BLEND,
        .see_through = material->transmission > 0      ? SEE_THROUGH_TRANSMITS
                       : material_is_blended(material) ? SEE_THROUGH_BLENDS
                                                       : 0};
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
