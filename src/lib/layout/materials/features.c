#include "lib/layout/materials/features.h"

#include <string.h>

#include "lib/layout/records.h"

_Static_assert(USES_EXTENSION_MAPS == 1 << MAP_TRANSMISSION, "the first features follow MapKind");

static uint32_t map_features(const Map *map)
{
    const Sampler *sampler = &map->sampler;
    uint32_t features = map->uv_set == 1 ? USES_SECOND_UV : 0;
    if (sampler->nearest || sampler->no_mipmaps || sampler->wrap[0] != WRAP_REPEAT ||
        sampler->wrap[1] != WRAP_REPEAT)
        features |= USES_SAMPLER_MODES;
    for (int row = 0; row < 2; row++)
        for (int column = 0; column < 3; column++)
            if (map->uv_transform[row][column] != (row == column ? 1.f : 0.f))
                features |= USES_UV_TRANSFORMS;
    return features;
}

uint32_t material_kind(const Material *material)
{
    const bool has_holes = material->alpha_mode == ALPHA_MASK || material_is_blended(material);
    return (material->double_sided ? MODEL_DOUBLE_SIDED : 0) | (has_holes ? MODEL_HAS_HOLES : 0);
}

uint32_t material_features(const Material *material)
{
    const float *sheen = material->sheen_color;
    uint32_t features = (material->alpha_mode == ALPHA_MASK ? USES_ALPHA_MASKS : 0) |
                        (material->unlit ? USES_UNLIT_MATERIALS : 0) |
                        (material->double_sided ? USES_DOUBLE_SIDED : USES_SINGLE_SIDED) |
                        (material_is_blended(material) ? USES_SEE_THROUGH : 0) |
                        (material->transmission > 0 ? USES_TRANSMISSION : 0) |
                        (material->clearcoat > 0 ? USES_CLEARCOAT : 0) |
                        (sheen[0] + sheen[1] + sheen[2] > 0 ? USES_SHEEN : 0);
    features |= (uint32_t)USES_KIND_0 << material_kind(material);
    for (MapKind kind = 0; kind < MAP_KINDS; kind++)
        if (material->maps[kind].used)
            features |= 1u << MIN(kind, MAP_TRANSMISSION) | map_features(&material->maps[kind]);
    return features;
}

uint32_t vertex_features(const Vertex *vertex)
{
    const uint16_t white[4] = COLOR_WHITE;
    return (memcmp(vertex->color, white, sizeof white) != 0 ? USES_VERTEX_COLORS : 0u) |
           (glms_vec3_eq(vertex->normal, 0) ? USES_FLAT_SHADING : 0u) |
           (vertex->tangent[3] != 0 ? USES_TANGENTS : 0u);
}

uint32_t mesh_features(const Mesh *mesh)
{
    uint32_t features = mesh_deforms(mesh) ? USES_DEFORMED : 0;
    for (uint32_t i = 0; i < count_of(mesh->vertices); i++)
        features |= vertex_features(&mesh->vertices[i]);
    return features;
}

uint32_t scene_features(const Scene *scene)
{
    uint32_t features = 0;
    for (uint32_t i = 0; i < count_of(scene->materials); i++)
        features |= material_features(&scene->materials[i]);
    for (uint32_t i = 0; i < count_of(scene->meshes); i++)
        features |= mesh_features(&scene->meshes[i]);
    // With no movers, no rigs are uploaded.
    return count_of(scene->movers) > 0 ? features : features & ~(uint32_t)USES_DEFORMED;
}
