#include <assimp/material.h>
#include <string.h>

#include "app/scene/read/import/steps.h"
#include "app/scene/read/phong/phong.h"

// By "*N", or by the name of the file that it once was. NONE if it is not embedded.
static uint32_t find_embedded(const struct aiScene *source, const char *name)
{
    if (name[0] == '*')
        return (uint32_t)MIN(strtoul(name + 1, NULL, 10), NONE);
    for (uint32_t i = 0; i < source->mNumTextures; i++)
        if (strcmp(path_last_part(source->mTextures[i]->mFilename.data), path_last_part(name)) == 0)
            return i;
    return NONE;
}

// These formats embed whole image files, which assimp marks with a height of 0.
static uint32_t embedded_image(Reading *reading, const struct aiTexture *texture, uint32_t index)
{
    char *name =
        format_text("embedded image %u (%s)", index, path_last_part(texture->mFilename.data));
    uint32_t image = 0;
    while (image < count_of(reading->images) && strcmp(reading->images[image].name, name) != 0)
        image++;
    if (image == count_of(reading->images))
        reading_image_bytes(reading, name, texture->pcData,
                            texture->mHeight == 0 ? texture->mWidth : 0);
    free(name);
    return image;
}

static Wrap convert_wrap(enum aiTextureMapMode mode)
{
    return mode == aiTextureMapMode_Clamp    ? WRAP_CLAMP
           : mode == aiTextureMapMode_Mirror ? WRAP_MIRROR
                                             : WRAP_REPEAT;
}

static PhongMap convert_map(Reading *reading, const struct aiScene *source,
                            const struct aiMaterial *material, enum aiTextureType type)
{
    struct aiString name;
    unsigned int uv_set = 0;
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (aiGetMaterialTexture(material, type, 0, &name, NULL, &uv_set, NULL, NULL, modes, NULL) !=
            aiReturn_SUCCESS ||
        name.length == 0)
        return (PhongMap){0};
    const uint32_t embedded = find_embedded(source, name.data);
    Map map = map_of_image(embedded < source->mNumTextures
                               ? embedded_image(reading, source->mTextures[embedded], embedded)
                               : phong_image_file(reading, name.data, NULL));
    map.uv_set = uv_set == 1;
    map.sampler = (Sampler){.wrap = {convert_wrap(modes[0]), convert_wrap(modes[1])}};

    float placing[5] = {0, 0, 1, 1, 0}; // a shift, a scale and a turn, with v pointing up
    aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM(type, 0), placing,
                            &(unsigned int){LENGTH(placing)});
    phong_place_map(&map, placing + 2, placing);
    return (PhongMap){.map = map, .strength = 1};
}

// `key`, `type` and `index` are what an AI_MATKEY macro stands for.
static float number(const struct aiMaterial *material, const char *key, unsigned int type,
                    unsigned int index, float fallback)
{
    float value = fallback;
    aiGetMaterialFloatArray(material, key, type, index, &value, &(unsigned int){1});
    return isfinite(value) ? value : fallback;
}

static vec3s color(const struct aiMaterial *material, const char *key, unsigned int type,
                   unsigned int index, vec3s fallback)
{
    aiGetMaterialFloatArray(material, key, type, index, fallback.raw, &(unsigned int){3});
    return fallback;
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

uint32_t import_material(Reading *reading, const struct aiScene *source, uint32_t index)
{
    const struct aiMaterial *from = source->mMaterials[index];
    Phong phong = {.diffuse = v3(1, 1, 1),
                   .emissive = color(from, AI_MATKEY_COLOR_EMISSIVE, v3(0, 0, 0)),
                   .opacity = number(from, AI_MATKEY_OPACITY, 1),
                   .shininess = number(from, AI_MATKEY_SHININESS, 0),
                   .roughness = number(from, AI_MATKEY_ROUGHNESS_FACTOR, 0),
                   .metallic = number(from, AI_MATKEY_METALLIC_FACTOR, 0)};
    if (!only_carries_vertex_colors(source, index))
        phong.diffuse = color(from, AI_MATKEY_COLOR_DIFFUSE, phong.diffuse);

    // The first that it has of each kind. assimp calls DAE's bump map normals, whatever it holds.
    const struct {
        PhongMapKind kind;
        enum aiTextureType type;
    } choices[] = {{PHONG_DIFFUSE, aiTextureType_DIFFUSE},
                   {PHONG_DIFFUSE, aiTextureType_BASE_COLOR},
                   {PHONG_EMISSIVE, aiTextureType_EMISSIVE},
                   {reading_is(reading, ".dae") ? PHONG_BUMP : PHONG_NORMAL, aiTextureType_NORMALS},
                   {PHONG_BUMP, aiTextureType_HEIGHT},
                   {PHONG_OPACITY, aiTextureType_OPACITY}};
    for (size_t i = 0; i < LENGTH(choices); i++)
        if (!phong.maps[choices[i].kind].map.used)
            phong.maps[choices[i].kind] = convert_map(reading, source, from, choices[i].type);
    const uint32_t added = phong_add(reading, &phong);
    struct aiString name = {0};
    aiGetMaterialString(from, AI_MATKEY_NAME, &name);
    name_material(&reading->scene.names, added, names_add_text(&reading->scene.names, name.data));
    return added;
}
