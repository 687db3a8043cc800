// glTF's materials.
#include "app/scene/read/gltf/textures.h"
#include "app/scene/read/phong/derive.h"

static const float BRIGHTEST = 1e18f; // so that its products stay finite

static float read_share(Item item, const char *key, float fallback)
{
    return glm_clamp_zo(item_number(item, key, fallback));
}

static void read_color(Item item, const char *key, float color[3], float most)
{
    item_numbers(item, key, color, 3);
    for (int i = 0; i < 3; i++)
        color[i] = glm_clamp(color[i], 0, most);
}

static void read_emission(Document *document, Item item, Material *material)
{
    const Item strength = item_extension(item, "KHR_materials_emissive_strength");
    read_color(item, "emissiveFactor", material->emissive, BRIGHTEST);
    for (int i = 0; i < 3; i++)
        material->emissive[i] = glm_clamp(
            material->emissive[i] * item_number(strength, "emissiveStrength", 1), 0, BRIGHTEST);
    material->maps[MAP_EMISSIVE] = gltf_read_map(document, item, "emissiveTexture");
}

static void read_specular(Document *document, Item item, Material *material)
{
    const float ior = item_number(item_extension(item, "KHR_materials_ior"), "ior", 1.5f);
    material->ior = ior == 0 ? 0 : MAX(ior, 1);

    const Item specular = item_extension(item, "KHR_materials_specular");
    material->specular = read_share(specular, "specularFactor", 1);
    read_color(specular, "specularColorFactor", material->specular_color, BRIGHTEST);
    material->maps[MAP_SPECULAR] = gltf_read_map(document, specular, "specularTexture");
    material->maps[MAP_SPECULAR_COLOR] = gltf_read_map(document, specular, "specularColorTexture");
}

static void read_metallic_roughness(Document *document, Item pbr, Material *material)
{
    material->metallic = read_share(pbr, "metallicFactor", 1);
    material->roughness = read_share(pbr, "roughnessFactor", 1);
    material->maps[MAP_METALLIC_ROUGHNESS] =
        gltf_read_map(document, pbr, "metallicRoughnessTexture");
}

// The older model. An IOR of 0 makes the specular colour the reflectance, as it is there.
static void read_specular_glossiness(Document *document, Item glossy, Material *material)
{
    const float glossiness = read_share(glossy, "glossinessFactor", 1);
    const Map map = gltf_read_map(document, glossy, "specularGlossinessTexture");
    material->ior = 0;
    read_color(glossy, "specularFactor", material->specular_color, 1);
    material->roughness = map.used ? 1 : 1 - glossiness;
    material->maps[MAP_SPECULAR_COLOR] = material->maps[MAP_METALLIC_ROUGHNESS] = map;
    if (map.used)
        arrput(document->reading->derivations,
               ((Derivation){DERIVE_ROUGHNESS, count_of(document->reading->scene.materials),
                             .glossiness = glossiness}));
}

static void read_transmission(Document *document, Item item, Material *material)
{
    const Item transmission = item_extension(item, "KHR_materials_transmission");
    material->transmission = read_share(transmission, "transmissionFactor", 0);
    if (material->transmission == 0)
        return;
    material->maps[MAP_TRANSMISSION] = gltf_read_map(document, transmission, "transmissionTexture");

    const Item volume = item_extension(item, "KHR_materials_volume");
    material->thickness = fmaxf(item_number(volume, "thicknessFactor", 0), 0);
    if (material->thickness == 0)
        return;
    material->maps[MAP_THICKNESS] = gltf_read_map(document, volume, "thicknessTexture");
    material->attenuation_distance = fmaxf(item_number(volume, "attenuationDistance", 0), 0);
    read_color(volume, "attenuationColor", material->attenuation_color, 1);
    material->double_sided = false; // the extension says that it has no effect on a volume
}

static void read_clearcoat(Document *document, Item item, Material *material)
{
    const Item coat = item_extension(item, "KHR_materials_clearcoat");
    material->clearcoat = read_share(coat, "clearcoatFactor", 0);
    if (material->clearcoat == 0)
        return;
    material->clearcoat_roughness = read_share(coat, "clearcoatRoughnessFactor", 0);
    material->clearcoat_normal_scale =
        item_number(item_object(coat, "clearcoatNormalTexture"), "scale", 1);
    Map *maps = material->maps;
    maps[MAP_CLEARCOAT] = gltf_read_map(document, coat, "clearcoatTexture");
    maps[MAP_CLEARCOAT_ROUGHNESS] = gltf_read_map(document, coat, "clearcoatRoughnessTexture");
    maps[MAP_CLEARCOAT_NORMAL] = gltf_read_map(document, coat, "clearcoatNormalTexture");
}

static void read_sheen(Document *document, Item item, Material *material)
{
    const Item sheen = item_extension(item, "KHR_materials_sheen");
    read_color(sheen, "sheenColorFactor", material->sheen_color, 1);
    material->sheen_roughness = read_share(sheen, "sheenRoughnessFactor", 0);
    material->maps[MAP_SHEEN_COLOR] = gltf_read_map(document, sheen, "sheenColorTexture");
    material->maps[MAP_SHEEN_ROUGHNESS] = gltf_read_map(document, sheen, "sheenRoughnessTexture");
}

// An absent item gives glTF's default material.
static Material read_material(Document *document, Item item)
{
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    Material material = material_plain(v3(1, 1, 1));
    material.unlit = item_extension(item, "KHR_materials_unlit").json != NULL;
    material.alpha_mode = (AlphaMode)item_choice(item, "alphaMode", alpha_modes);
    material.alpha_cutoff = item_number(item, "alphaCutoff", 0.5f);
    material.double_sided = item_flag(item, "doubleSided");

    // A file in the older model may have its colours there and nowhere else.
    const Item pbr = item_object(item, "pbrMetallicRoughness");
    const Item glossy = item_extension(item, "KHR_materials_pbrSpecularGlossiness");
    const bool is_glossy = glossy.json && !item_has(pbr, "baseColorTexture");
    const Item colors = is_glossy ? glossy : pbr;
    item_numbers(colors, is_glossy ? "diffuseFactor" : "baseColorFactor", material.base_color, 4);
    material.maps[MAP_BASE_COLOR] =
        gltf_read_map(document, colors, is_glossy ? "diffuseTexture" : "baseColorTexture");
    if (material.unlit)
        return material;

    material.normal_scale = item_number(item_object(item, "normalTexture"), "scale", 1);
    material.occlusion_strength = item_number(item_object(item, "occlusionTexture"), "strength", 1);
    material.maps[MAP_NORMAL] = gltf_read_map(document, item, "normalTexture");
    material.maps[MAP_OCCLUSION] = gltf_read_map(document, item, "occlusionTexture");
    read_emission(document, item, &material);
    if (is_glossy) {
        read_specular_glossiness(document, glossy, &material);
        return material;
    }
    read_metallic_roughness(document, pbr, &material);
    read_specular(document, item, &material);
    read_transmission(document, item, &material);
    read_clearcoat(document, item, &material);
    read_sheen(document, item, &material);
    return material;
}

uint32_t gltf_material(Document *document, Item primitive)
{
    const uint32_t count = gltf_count(document, "materials");
    const uint32_t index = item_index(primitive, "material", count);
    uint32_t *known = &document->material_of[MIN(index, count)];
    if (*known == NONE) {
        const Item item = item_top(document->root, "materials", "material", index);
        const Material material = read_material(document, item);
        *known = count_of(document->reading->scene.materials);
        name_material(&document->reading->scene.names, *known, item_name(item));
        arrput(document->reading->scene.materials, material);
    }
    return *known;
}
