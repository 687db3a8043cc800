#include "app/scene/builtin/builtin.h"

#include <string.h>

#include "app/scene/builtin/scenes.h"

static const Builtin builtins[] = {
    {"city", city_build, .default_objects = 100000},
    {"night", night_build, .default_objects = 100000},
    {"forest", forest_build, .default_objects = 50000},
    {"crowd", crowd_build, .default_objects = 10000, .mostly_moves = true},
    {"grid", grid_build, .default_objects = 100000},
    {"swarm", grid_build, .default_objects = 100000, .swarms = true},
};

const Builtin *builtin_find(const char *name)
{
    for (size_t i = 0; i < LENGTH(builtins); i++)
        if (strcmp(builtins[i].name, name) == 0)
            return &builtins[i];
    return NULL;
}

uint32_t builtin_most_objects(const Builtin *builtin, SceneCapacity capacity)
{
    return builtin->mostly_moves ? MIN(capacity.objects, capacity.movers) : capacity.objects;
}

void builtin_set_weather(Scene *scene, vec3s towards_sun, float draw_distance)
{
    scene->weather = (Weather){.sun = glms_vec3_normalize(towards_sun),
                               .sunlight = v3(6.1f, 4.9f, 3.2f), // warm, through the haze
                               .haze_distance = 0.65f * draw_distance};
    scene->draw_distance = draw_distance;
}
