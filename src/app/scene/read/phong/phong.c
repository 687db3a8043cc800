#include "app/scene/read/phong/phong.h"

#include "app/scene/read/vertex.h"

Phong phong_plain(void)
{
    return (Phong){.diffuse = v3(0.6f, 0.6f, 0.6f), .opacity = 1};
}

char *phong_find_file(const Reading *reading, const char *name, const char *library)
{
    const FileName file = {
        .name = name,
        .beside = {library ? library : reading->path, library ? reading->path : NULL},
        .may_have_moved = true};
    return resolve_file(reading->resolver, file);
}

uint32_t phong_image_file(Reading *reading, const char *name, const char *library)
{
    char *path = phong_find_file(reading, name, library);
    const uint32_t image = reading_image_file(reading, path);
    free(path);
    return image;
}

void phong_place_map(Map *map, const float scale[2], const float shift[2])
{
    map->uv_transform[0][0] = finite_or_zero(scale[0]);
    map->uv_transform[0][2] = finite_or_zero(shift[0]);
    map->uv_transform[1][1] = finite_or_zero(scale[1]);
    map->uv_transform[1][2] = finite_or_zero(1 - scale[1] - shift[1]);
}

static bool has_image(const Reading *reading, const PhongMap *map)
{
    const char *path = map->map.used ? reading->images[map->map.image].path : NULL;
    return map->map.used && (!path || os_is_file(path));
}

// A map replaces its colour, which is then often left black or grey. If the image is not there,
// the colour is all there is.
static void convert_color(const Reading *reading, vec3s color, const PhongMap *map, float factor[3])
{
    const bool replaced = has_image(reading, map);
    for (int i = 0; i < 3; i++)
        factor[i] = glm_clamp_zo(finite_or_zero(replaced ? map->strength : color.raw[i]));
}

uint32_t phong_add(Reading *reading, const Phong *phong)
{
    const PhongMap *maps = phong->maps;
    Material material = material_plain(v3(1, 1, 1));
    material.double_sided = true; // nothing in these formats says which way a face must wind
    convert_color(reading, phong->diffuse, &maps[PHONG_DIFFUSE], material.base_color);
    convert_color(reading, phong->emissive, &maps[PHONG_EMISSIVE], material.emissive);

    // A Phong lobe is as wide as a microfacet one with alpha = sqrt(2 / (exponent + 2)) (Walter et
    // al., 2007), and alpha is the square of roughness.
    material.roughness = phong->roughness > 0 ? fminf(phong->roughness, 1)
                                              : powf(2 / (fmaxf(phong->shininess, 0) + 2), 0.25f);
    material.metallic = glm_clamp_zo(phong->metallic);

    // Exporters disagree on which end of the scale is clear, and none means an invisible surface.
    if (phong->opacity > 0 && phong->opacity < 1) {
        material.alpha_mode = ALPHA_BLEND;
        material.base_color[3] = phong->opacity;
    }

    const bool uses_bump = maps[PHONG_BUMP].map.used && !has_image(reading, &maps[PHONG_NORMAL]);
    const PhongMap *relief = &maps[uses_bump ? PHONG_BUMP : PHONG_NORMAL];
    if (relief->map.used)
        material.normal_scale = finite_or_zero(relief->strength);
    material.maps[MAP_NORMAL] = relief->map;
    material.maps[MAP_BASE_COLOR] = maps[PHONG_DIFFUSE].map;
    material.maps[MAP_EMISSIVE] = maps[PHONG_EMISSIVE].map;
    material.maps[MAP_PENDING_OPACITY] = maps[PHONG_OPACITY].map;

    const uint32_t index = count_of(reading->scene.materials);
    if (uses_bump)
        arrput(reading->derivations,
               ((Derivation){DERIVE_NORMALS, index, .channel = relief->channel}));
    if (maps[PHONG_OPACITY].map.used)
        arrput(reading->derivations,
               ((Derivation){DERIVE_ALPHA, index, .channel = maps[PHONG_OPACITY].channel}));
    arrput(reading->scene.materials, material);
    return index;
}
