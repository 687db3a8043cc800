#include "lib/layout/lighting.h"

// Air makes the sun warm and the shade blue. Without it the light is nearly white, so that a model
// shows its own colours.
static const GpuLighting CLEAR = {.sunlight = {{1.6f, 1.47f, 1.25f}},
                                  .sky_light = {{0.66f, 0.7f, 0.78f}},
                                  .ground_light = {{0.26f, 0.24f, 0.22f}}};
static const GpuLighting HAZY = {.sunlight = {{1.95f, 1.55f, 1.02f}},
                                 .sky_light = {{0.22f, 0.31f, 0.48f}},
                                 .ground_light = {{0.19f, 0.165f, 0.14f}}};

GpuLighting pack_lighting(const Scene *scene, float draw_distance)
{
    const Weather *weather = &scene->weather;
    GpuLighting lighting = weather->haze_distance > 0 ? HAZY : CLEAR;
    lighting.sun = weather->sun;
    lighting.haze_density = weather->haze_distance > 0 ? 1 / weather->haze_distance : 0;
    if (scene->draw_distance > 0 && draw_distance > scene->draw_distance)
        lighting.haze_density *= scene->draw_distance / draw_distance; // it clears to show more
    return lighting;
}
