#include "scene/builtin/builtin.h"

#include <string.h>

#include "scene/builtin/scenes.h"

static const Builtin builtins[] = {
    {"city", 100000, city_build},
    {"forest", 50000, forest_build},
    {"crowd", 10000, crowd_build},
    {"grid", 100000, grid_build},
};

const Builtin *builtin_find(const char *name)
{
    for (size_t i = 0; i < LENGTH(builtins); i++)
        if (strcmp(builtins[i].name, name) == 0)
            return &builtins[i];
    return NULL;
}

void builtin_set_weather(Scene *scene, vec3s towards_sun, float draw_distance)
{
    scene->weather = (Weather){glms_vec3_normalize(towards_sun), 0.65f * draw_distance};
    scene->draw_distance = draw_distance;
}
