#include "app/scene/read/gltf/lights.h"

#include <string.h>

static const char EXTENSION[] = "KHR_lights_punctual";
static const float BRIGHTEST = 1e18f; // so that its products stay finite

static Light read_light(Item item)
{
    static const char *const kinds[] = {"point", "spot", "directional", NULL};
    const Item spot = item_object(item, "spot");
    Light light = {.kind = (LightKind)item_choice(item, "type", kinds),
                   .direction = v3(0, 0, -1),
                   .intensity = v3(1, 1, 1),
                   .range = glm_clamp(item_number(item, "range", 0), 0, BRIGHTEST),
                   .inner_angle = glm_clamp(item_number(spot, "innerConeAngle", 0), 0, GLM_PI_2f),
                   .outer_angle =
                       glm_clamp(item_number(spot, "outerConeAngle", GLM_PI_4f), 0, GLM_PI_2f)};
    item_numbers(item, "color", light.intensity.raw, 3);
    light.intensity = glms_vec3_clamp(
        glms_vec3_scale(light.intensity, item_number(item, "intensity", 1)), 0, BRIGHTEST);
    return light;
}

void gltf_show_light(Document *document, Item item, uint32_t node)
{
    const Item owner = item_extension(document->root, EXTENSION);
    const uint32_t count = item_count(item_array(owner, "lights"));
    const uint32_t index = item_index(item_extension(item, EXTENSION), "light", count);
    if (index == NONE)
        return;
    if (count_of(document->graph.lights) == MOST_LIGHTS)
        reading_fail(document->reading, "it has more lights than the limit of %d", MOST_LIGHTS);
    const Light light = read_light(item_top(owner, "lights", "light", index));
    if (glms_vec3_max(light.intensity) > 0)
        arrput(document->graph.lights, ((NodeLight){node, light}));
}

// Blender's exporter multiplies lights by 683 lumens a watt, but not what surfaces emit. It can
// also be told not to, and the lights are then far weaker than any that it converts.
void gltf_expose_lights(Document *document)
{
    const float LUMENS_PER_WATT = 683, LEAST_CONVERTED = 200;
    const Item asset = item_object(document->root, "asset");
    const char *generator = json_string_value(json_object_get(asset.json, "generator"));
    NodeLight *lights = document->graph.lights;
    float brightest = 0;
    for (uint32_t i = 0; i < count_of(lights); i++)
        brightest = fmaxf(brightest, glms_vec3_max(lights[i].light.intensity));
    if (!generator || !strstr(generator, "Blender I/O") || brightest < LEAST_CONVERTED)
        return;
    for (uint32_t i = 0; i < count_of(lights); i++)
        lights[i].light.intensity = glms_vec3_divs(lights[i].light.intensity, LUMENS_PER_WATT);
}
