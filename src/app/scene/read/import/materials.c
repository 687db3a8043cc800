// Older materials, mostly Phong, as metallic-roughness ones.
#include <assimp/material.h>
#include <string.h>

#include "app/scene/read/import/steps.h"
#include "app/scene/read/vertex.h"

static const char *last_part(const char *path)
{
    const char *name = path;
    for (const char *c = path; *c; c++)
        if (*c == '/' || *c == '\\')
            name = c + 1;
    return name;
}

// By "*N", or by the name of the file that it once was. NONE if it is not embedded.
static uint32_t find_embedded(const struct aiScene *source, const char *name)
{
    if (name[0] == '*')
        return (uint32_t)MIN(strtoul(name + 1, NULL, 10), NONE);
    for (uint32_t i = 0; i < source->mNumTextures; i++)
        if (strcmp(last_part(source->mTextures[i]->mFilename.data), last_part(name)) == 0)
            return i;
    return NONE;
}

// These formats embed whole image files, which assimp marks with a height of 0.
static uint32_t embedded_image(Reading *reading, const struct aiTexture *texture, uint32_t index)
{
    char *name = format_text("embedded image %u (%s)", index, last_part(texture->mFilename.data));
    uint32_t image = 0;
    while (image < count_of(reading->images) && strcmp(reading->images[image].name, name) != 0)
        image++;
    if (image == count_of(reading->images))
        reading_image_bytes(reading, name, texture->pcData,
                            texture->mHeight == 0 ? texture->mWidth : 0);
    free(name);
    return image;
}

// Exporters often write a path on the artist's machine, and the image travels beside the model.
static uint32_t image_file(Reading *reading, const char *name)
{
    char *path = reading_resolve(reading, name),
         *beside = reading_resolve(reading, last_part(name));
    const uint32_t image =
        reading_image_file(reading, !os_is_file(path) && os_is_file(beside) ? beside : path);
    free(path);
    free(beside);
    return image;
}

static Wrap convert_wrap(enum aiTextureMapMode mode)
{
    return mode == aiTextureMapMode_Clamp    ? WRAP_CLAMP
           : mode == aiTextureMapMode_Mirror ? WRAP_MIRROR
                                             : WRAP_REPEAT;
}

static Map convert_map(Reading *reading, const struct aiScene *source,
                       const struct aiMaterial *material, enum aiTextureType type)
{
    struct aiString name;
    unsigned int uv_set = 0;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (aiGetMaterialTexture(material, type, 0, &name, NULL, &uv_set, NULL, NULL, modes, NULL) !=
            aiReturn_SUCCESS ||
        name.length == 0)
        return (Map){0};
    const uint32_t embedded = find_embedded(source, name.data);
    Map map = map_of_image(embedded < source->mNumTextures
                               ? embedded_image(reading, source->mTextures[embedded], embedded)
                               : image_file(reading, name.data));
    map.uv_set = uv_set == 1;
    map.sampler = (Sampler){.wrap = {convert_wrap(modes[0]), convert_wrap(modes[1])}};

    float placing[5] = {0, 0, 1, 1, 0}; // a shift, a scale and a turn, with v pointing up
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), placing,
                            &(unsigned int){LENGTH(placing)});
    map.uv_transform[0][0] = finite_or_zero(placing[2]);
    map.uv_transform[0][2] = finite_or_zero(placing[0]);
    map.uv_transform[1][1] = finite_or_zero(placing[3]);
    map.uv_transform[1][2] = finite_or_zero(1 - placing[3] - placing[1]);
    return map;
}

// `key`, `type` and `index` are what an AI_MATKEY macro stands for.
static float number(const struct aiMaterial *material, const char *key, unsigned int type,
                    unsigned int index, float fallback)
{
    float value = fallback;
    aiGetMaterialFloatArray(material, key, type, index, &value, &(unsigned int){1});
    return isfinite(value) ? value : fallback;
}

// A map replaces its colour, which is then often left black or grey. If the image is not there,
// the colour is all there is.
static void convert_color(const Reading *reading, const struct aiMaterial *material,
                          const char *key, const Map *map, float color[3])
{
    const char *path = map->used ? reading->images[map->image].path : NULL;
    if (map->used && (!path || os_is_file(path)))
        color[0] = color[1] = color[2] = 1;
    else
        aiGetMaterialFloatArray(material, key, 0, 0, color, &(unsigned int){3});
    for (int i = 0; i < 3; i++)
        color[i] = glm_clamp_zo(finite_or_zero(color[i]));
}

// assimp makes up a grey material where a file has none, which would dim its vertex colours.
static bool only_carries_vertex_colors(const struct aiScene *source, uint32_t index)
{
    struct aiString name = {0};
    aiGetMaterialString(source->mMaterials[index], AI_MATKEY_NAME, &name);
    if (strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) != 0)
        return false;
    for (uint32_t i = 0; i < source->mNumMeshes; i++)
        if (source->mMeshes[i]->mMaterialIndex == index && source->mMeshes[i]->mColors[0])
            return true;
    return false;
}

Material import_material(Reading *reading, const struct aiScene *source, uint32_t index)
{
    const struct aiMaterial *from = source->mMaterials[index];
    Material material = material_plain(v3(1, 1, 1));
    material.double_sided = true; // nothing in these formats says which way a face must wind
    Map *maps = material.maps;
    maps[MAP_BASE_COLOR] = convert_map(reading, source, from, aiTextureType_DIFFUSE);
    if (!maps[MAP_BASE_COLOR].used)
        maps[MAP_BASE_COLOR] = convert_map(reading, source, from, aiTextureType_BASE_COLOR);
    maps[MAP_NORMAL] = convert_map(reading, source, from, aiTextureType_NORMALS);
    maps[MAP_EMISSIVE] = convert_map(reading, source, from, aiTextureType_EMISSIVE);
    if (!only_carries_vertex_colors(source, index))
        convert_color(reading, from, "$clr.diffuse", &maps[MAP_BASE_COLOR], material.base_color);
    convert_color(reading, from, "$clr.emissive", &maps[MAP_EMISSIVE], material.emissive);

    // A Phong lobe is as wide as a microfacet one with alpha = sqrt(2 / (exponent + 2)) (Walter et
    // al., 2007), and alpha is the square of roughness. assimp's own roughness is 0 when unstated.
    const float exponent = fmaxf(number(from, AI_MATKEY_SHININESS, 0), 0);
    const float roughness = number(from, AI_MATKEY_ROUGHNESS_FACTOR, 0);
    material.roughness = roughness > 0 ? fminf(roughness, 1) : powf(2 / (exponent + 2), 0.25f);
    material.metallic = glm_clamp_zo(number(from, AI_MATKEY_METALLIC_FACTOR, 0));

    // Exporters disagree on which end of the scale is clear, and none means an invisible surface.
    const float opacity = number(from, AI_MATKEY_OPACITY, 1);
    if (opacity > 0 && opacity < 1) {
        material.alpha_mode = ALPHA_BLEND;
        material.base_color[3] = opacity;
    } else if (maps[MAP_BASE_COLOR].used &&
               aiGetMaterialTextureCount(from, aiTextureType_OPACITY)) {
        material.alpha_mode = ALPHA_MASK;
    }
    return material;
}
