// The scene's lights lie side by side, so a light's handle holds its place among them.
#include <string.h>

#include "lib/api/checks.h"

_Static_assert((int)OD_LIGHT_DIRECTIONAL == (int)LIGHT_DIRECTIONAL, "as the scene's");

static vec3s checked_vector(OdWorld *world, const float vector[3], const char *what)
{
    check_finite(world, vector, 3 * sizeof *vector, what);
    return v3(vector[0], vector[1], vector[2]);
}

static Light read_light(OdWorld *world, const OdLightDesc *desc)
{
    REQUIRE_POINTER(world, desc);
    const Light light = {(LightKind)desc->kind,
                         checked_vector(world, desc->position, "the position"),
                         checked_vector(world, desc->direction, "the direction"),
                         checked_vector(world, desc->intensity, "the intensity"),
                         desc->range,
                         desc->inner_angle,
                         desc->outer_angle,
                         desc->object.id != 0,
                         handle_index(desc->object.id)};
    checked_vector(world, (float[]){desc->range, desc->inner_angle, desc->outer_angle},
                   "the range and the angles");
    REQUIRE(world, (uint32_t)desc->kind <= OD_LIGHT_DIRECTIONAL && desc->range >= 0,
            INVALID_ARGUMENT, "a light has an unknown kind or a negative range");
    if (light.follows_object)
        checked_handle(world, &world->objects, desc->object.id, "object");
    return light;
}

static void set_light(OdWorld *world, uint32_t place, const Light *light, LightLink link)
{
    Editor *editor = editor_for_additions(world);
    reserve_more(world->scene->lights, 1);
    reserve_more(world->light_links, 1);
    if (editor)
        editor_put_light(editor, place, light, link.object);
    if (place == count_of(world->light_links)) {
        arrput(world->scene->lights, *light);
        arrput(world->light_links, link);
    }
    world->scene->lights[place] = *light;
    world->light_links[place] = link;
    if (link.object)
        handle_find(&world->objects, link.object)->value |= OBJECT_HAS_HAD_LIGHT;
}

OdLight od_light_add(OdWorld *world, const OdLightDesc *desc)
{
    WORLD_CALL(world, (OdLight){0})
    const Light light = read_light(world, desc);
    const uint32_t place = count_of(world->light_links);
    REQUIRE(world, place < MOST_LIGHTS, OUT_OF_MEMORY, "a world has at most %d lights",
            MOST_LIGHTS);
    set_light(world, place, &light, (LightLink){desc->object.id, handle_reserve(&world->lights)});
    return (OdLight){handle_add(&world->lights, place)};
}

OdResult od_light_update(OdWorld *world, OdLight light, const OdLightDesc *desc)
{
    WORLD_CALL(world, world->error.code)
    const uint32_t place = checked_handle(world, &world->lights, light.id, "light")->value;
    const Light with = read_light(world, desc);
    set_light(world, place, &with, (LightLink){desc->object.id, handle_index(light.id)});
    return OD_OK;
}

OdResult od_light_remove(OdWorld *world, OdLight light)
{
    WORLD_CALL(world, world->error.code)
    const uint32_t place = checked_handle(world, &world->lights, light.id, "light")->value;
    Editor *editor = world_edit(world);
    const Light last = arrlast(world->scene->lights);
    set_light(world, place, &last, arrlast(world->light_links));
    editor_drop_last_light(editor, &last);
    world->lights.entries[world->light_links[place].handle].value = place;
    arrsetlen(world->scene->lights, count_of(world->scene->lights) - 1);
    arrsetlen(world->light_links, count_of(world->light_links) - 1);
    handle_remove(&world->lights, light.id);
    return OD_OK;
}

OdSkyDesc od_sky_defaults(void)
{
    const Weather weather = scene_empty().weather;
    OdSkyDesc desc = {.haze_distance = weather.haze_distance};
    memcpy(desc.sun, &weather.sun, sizeof desc.sun);
    memcpy(desc.sunlight, &weather.sunlight, sizeof desc.sunlight);
    return desc;
}

OdResult od_sky_set(OdWorld *world, const OdSkyDesc *desc)
{
    WORLD_CALL(world, world->error.code)
    REQUIRE_POINTER(world, desc);
    const vec3s sun = checked_vector(world, desc->sun, "the sun");
    const vec3s sunlight = checked_vector(world, desc->sunlight, "the sunlight");
    check_finite(world, &desc->haze_distance, sizeof(float), "the haze distance");
    const float length = glms_vec3_norm(sun);
    REQUIRE(world, isnormal(length) && desc->haze_distance >= 0, INVALID_ARGUMENT,
            "the sun has no direction, or the haze distance is negative");
    world->scene->weather = (Weather){fabsf(length - 1) < 1e-6f ? sun : glms_vec3_divs(sun, length),
                                      sunlight, desc->haze_distance, desc->is_night};
    if (world->renderer)
        world->renderer->edits++;
    return OD_OK;
}

OdResult od_environment_set(OdWorld *world, uint32_t width, uint32_t height, const float *pixels)
{
    WORLD_CALL(world, world->error.code)
    REQUIRE(world,
            !pixels || (MIN(width, height) > 0 && width <= PANORAMA_MOST_WIDTH &&
                        height <= PANORAMA_MOST_HEIGHT),
            INVALID_ARGUMENT, "an environment has from 1x1 to %dx%d pixels", PANORAMA_MOST_WIDTH,
            PANORAMA_MOST_HEIGHT);
    const size_t bytes = pixels ? 3 * sizeof *pixels * width * height : 0;
    check_finite(world, pixels, bytes, "the environment");
    float *copy = pixels ? memcpy(reallocate(NULL, bytes), pixels, bytes) : NULL;
    free(world->scene->panorama.pixels);
    world->scene->panorama = pixels ? (Panorama){width, height, copy} : (Panorama){0};
    world->has_new_panorama = world->renderer;
    return OD_OK;
}
