// What lights a scene. The units are those of KHR_lights_punctual: at exposure 0, a white matt
// surface that gets pi lux has a radiance of 1.
#pragma once

#include <stdint.h>

#include "base/maths.h"

typedef enum { LIGHT_POINT, LIGHT_SPOT, LIGHT_DIRECTIONAL } LightKind;

// It casts no shadow.
typedef struct {
    LightKind kind;
    vec3s position;
    vec3s direction;                // in which it shines
    vec3s intensity;                // of each colour, in candela; in lux if it is directional
    float range;                    // 0 for none
    float inner_angle, outer_angle; // of a spot's cone, from its axis
    bool follows_object;            // its position and direction are then in that object's space
    uint32_t object;
} Light;

// The light grid of this many fits the smallest storage block that OpenGL allows.
enum { MOST_LIGHTS = 1 << 20 };

// An equirectangular image that stands in for the sky. Its middle is towards +X, with +Z to the
// right of that.
typedef struct {
    uint32_t width, height;
    float *pixels; // RGB radiance, top row first; from malloc, or NULL for the built-in sky
} Panorama;

enum { PANORAMA_MOST_WIDTH = 16384, PANORAMA_MOST_HEIGHT = 8192 };

typedef struct {
    vec3s sun;           // unit, towards the sun: the one light that casts shadows
    vec3s sunlight;      // in lux; zero for no sun
    float haze_distance; // at which the air hides 63% of a surface; 0 for clear air
    bool is_night;       // for the built-in sky
} Weather;

static inline bool sun_shines(const Weather *weather)
{
    return glms_vec3_max(weather->sunlight) > 0;
}
