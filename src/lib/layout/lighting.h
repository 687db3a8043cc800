// A scene's light, in the records that shaders read.
#pragma once

#include "lib/layout/records.h"
#include "lib/scene/scene.h"

// What shaders need to know of the lights as a whole.
typedef struct {
    uint32_t all, without_range;
} LightCounts;

// `draw_distance` is the one in use, or 0 for the scene's own. `exposure` is in stops.
GpuLighting pack_lighting(const Scene *scene, LightCounts lights, float draw_distance,
                          float exposure);

// `object` is where the GPU stores the object that the light follows, if it follows one.
GpuLight pack_light(const Light *light, uint32_t object);

// Half as wide and high, with the same light from each part of the sphere. The caller frees it.
Panorama panorama_halved(const Panorama *panorama);
