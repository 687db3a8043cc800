#include "app/scene/builtin/builtin.h"

#include <string.h>

#include "app/scene/builtin/scenes.h"

static const Builtin builtins[] = {
    {"city", city_build, 100000, false},    {"night", night_build, 100000, false},
    {"forest", forest_build, 50000, false}, {"crowd", crowd_build, 10000, true},
    {"grid", grid_build, 100000, false},
};

const Builtin *builtin_find(const char *name)
{
    for (size_t i = 0; i < LENGTH(builtins); i++)
        if (strcmp(builtins[i].name, name) == 0)
            return &builtins[i];
    return NULL;
}

uint32_t builtin_most_objects(const Builtin *builtin, Room room)
{
    return builtin->mostly_moves ? MIN(room.objects, room.movers) : room.objects;
}

void builtin_set_weather(Scene *scene, vec3s towards_sun, float draw_distance)
{
    scene->weather = (Weather){.sun = glms_vec3_normalize(towards_sun),
                               .sunlight = v3(6.1f, 4.9f, 3.2f), // warm, through the haze
                               .haze_distance = 0.65f * draw_distance};
    scene->draw_distance = draw_distance;
}
