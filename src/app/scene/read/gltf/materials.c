// glTF's materials.
#include "app/scene/read/gltf/textures.h"

static void read_surface(Document *document, Item item, Material *material)
{
    // Files in the older specular-glossiness model keep their colours there and nowhere else.
    const Item glossy = item_extension(item, "KHR_materials_pbrSpecularGlossiness");
    const Item pbr = item_object(item, "pbrMetallicRoughness");
    if (glossy.json && !item_has(pbr, "baseColorTexture")) {
        item_numbers(glossy, "diffuseFactor", material->base_color, 4);
        material->maps[MAP_BASE_COLOR] = gltf_read_map(document, glossy, "diffuseTexture");
        if (!item_has(glossy, "specularGlossinessTexture"))
            material->roughness = glm_clamp_zo(1 - item_number(glossy, "glossinessFactor", 1));
        return;
    }
    item_numbers(pbr, "baseColorFactor", material->base_color, 4);
    material->metallic = glm_clamp_zo(item_number(pbr, "metallicFactor", 1));
    material->roughness = glm_clamp_zo(item_number(pbr, "roughnessFactor", 1));
    material->maps[MAP_BASE_COLOR] = gltf_read_map(document, pbr, "baseColorTexture");
    if (!material->unlit)
        material->maps[MAP_METALLIC_ROUGHNESS] =
            gltf_read_map(document, pbr, "metallicRoughnessTexture");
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
    read_surface(document, item, &material);
    if (material.unlit)
        return material;

    item_numbers(item, "emissiveFactor", material.emissive, 3);
    material.normal_scale = item_number(item_object(item, "normalTexture"), "scale", 1);
    material.occlusion_strength = item_number(item_object(item, "occlusionTexture"), "strength", 1);
    material.maps[MAP_NORMAL] = gltf_read_map(document, item, "normalTexture");
    material.maps[MAP_OCCLUSION] = gltf_read_map(document, item, "occlusionTexture");
    material.maps[MAP_EMISSIVE] = gltf_read_map(document, item, "emissiveTexture");
    return material;
}

uint32_t gltf_material(Document *document, Item primitive)
{
    const uint32_t count = gltf_count(document, "materials");
    const uint32_t index = item_index(primitive, "material", count);
    uint32_t *known = &document->material_of[MIN(index, count)];
    if (*known == NONE) {
        const Material material =
            read_material(document, item_top(document->root, "materials", "material", index));
        *known = count_of(document->reading->scene.materials);
        arrput(document->reading->scene.materials, material);
    }
    return *known;
}
