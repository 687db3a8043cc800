// One animated property, interpolated as glTF 2.0's appendix C defines it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    PROPERTY_TRANSLATION,
    PROPERTY_ROTATION,
    PROPERTY_SCALE,
    PROPERTY_WEIGHTS,
    PROPERTIES
} Property;

typedef enum { INTERPOLATE_LINEAR, INTERPOLATE_STEP, INTERPOLATE_CUBIC } Interpolation;

// The arrays are stb_ds arrays.
typedef struct {
    float *times;   // at least one, never falling
    float *values;  // `width` for each time; if cubic, an in-tangent, a value and an out-tangent
    uint32_t width; // 3, or 4 for a quaternion, or the number of weights
    Property property;
    Interpolation interpolation;
    float period; // the length of its animation
} Track;

// Where a track jumps, it has one value just before a time and another from then on.
typedef struct {
    float time;
    bool just_before;
} Moment;

void track_sample(const Track *track, Moment moment, float *value);
bool track_jumps(const Track *track);

// Whether its numbers are finite and its times in order.
bool track_is_sound(const Track *track);
