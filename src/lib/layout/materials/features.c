#include "lib/layout/materials/features.h"

#include <string.h>

typedef enum {
    // The first five follow MapKind.
    SECOND_UV = MAP_KINDS,
    UV_TRANSFORMS,
    SAMPLER_MODES,
    ALPHA_MASKS,
    UNLIT_MATERIALS,
    DOUBLE_SIDED,
    VERTEX_COLORS,
    FLAT_SHADING,
    DEFORMED,
    FEATURE_COUNT
} Feature;

static const char *const NAMES[FEATURE_COUNT] = {"BASE_COLOR_MAPS", "METALLIC_ROUGHNESS_MAPS",
                                                 "NORMAL_MAPS",     "OCCLUSION_MAPS",
                                                 "EMISSIVE_MAPS",   "SECOND_UV",
                                                 "UV_TRANSFORMS",   "SAMPLER_MODES",
                                                 "ALPHA_MASKS",     "UNLIT_MATERIALS",
                                                 "DOUBLE_SIDED",    "VERTEX_COLORS",
                                                 "FLAT_SHADING",    "DEFORMED"};

static void note_map(bool used[FEATURE_COUNT], const Map *map)
{
    const Sampler *sampler = &map->sampler;
    used[SECOND_UV] |= map->uv_set == 1;
    used[SAMPLER_MODES] |= sampler->nearest || sampler->no_mipmaps ||
                           sampler->wrap[0] != WRAP_REPEAT || sampler->wrap[1] != WRAP_REPEAT;
    for (int row = 0; row < 2; row++)
        for (int column = 0; column < 3; column++)
            used[UV_TRANSFORMS] |= map->uv_transform[row][column] != (row == column ? 1.f : 0.f);
}

static void note_material(bool used[FEATURE_COUNT], const Material *material)
{
    used[ALPHA_MASKS] |= material->alpha_mode == ALPHA_MASK;
    used[UNLIT_MATERIALS] |= material->unlit;
    used[DOUBLE_SIDED] |= material->double_sided;
    for (MapKind kind = 0; kind < MAP_KINDS; kind++) {
        used[kind] |= material->maps[kind].used;
        if (material->maps[kind].used)
            note_map(used, &material->maps[kind]);
    }
}

static void note_mesh(bool used[FEATURE_COUNT], const Mesh *mesh)
{
    const uint16_t white[4] = COLOR_WHITE;
    used[DEFORMED] |= mesh_deforms(mesh);
    for (uint32_t i = 0; i < count_of(mesh->vertices); i++) {
        used[VERTEX_COLORS] |= memcmp(mesh->vertices[i].color, white, sizeof white) != 0;
        used[FLAT_SHADING] |= glms_vec3_eq(mesh->vertices[i].normal, 0);
    }
}

char *scene_features(const Scene *scene)
{
    bool used[FEATURE_COUNT] = {0};
    for (uint32_t i = 0; i < count_of(scene->materials); i++)
        note_material(used, &scene->materials[i]);
    for (uint32_t i = 0; i < count_of(scene->meshes); i++)
        note_mesh(used, &scene->meshes[i]);
    used[DEFORMED] &= count_of(scene->movers) > 0; // else no rigs are uploaded

    char *features = allocate(1, 1);
    for (int i = 0; i < FEATURE_COUNT; i++) {
        if (!used[i])
            continue;
        char *longer = format_text("%s %s", features, NAMES[i]);
        free(features);
        features = longer;
    }
    return features;
}
