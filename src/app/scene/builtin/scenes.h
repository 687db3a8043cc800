// The generators behind builtin_find.
#pragma once

#include "app/scene/builtin/builtin.h"

Scene city_build(const BuiltinOptions *options);
Scene night_build(const BuiltinOptions *options);
Scene forest_build(const BuiltinOptions *options);
Scene crowd_build(const BuiltinOptions *options);
Scene grid_build(const BuiltinOptions *options);

// Sets the draw distance, and a haze that hides all that lies beyond it.
void builtin_set_weather(Scene *scene, vec3s towards_sun, float draw_distance);
