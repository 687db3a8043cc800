// One animated value, interpolated as appendix C of glTF 2.0 defines it. Its keys lie in an array
// of floats that all tracks share. glsl/animation/track.glsl is the GPU's twin.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { INTERPOLATE_LINEAR, INTERPOLATE_STEP, INTERPOLATE_CUBIC } Interpolation;

enum { QUATERNION_WIDTH = 4 };

typedef struct {
    float rest[4];   // its value at rest, and at all times if it has no keys
    uint32_t count;  // of keys
    uint32_t times;  // where they start; they never fall
    uint32_t values; // an element for each key; if cubic, an in-tangent, a value and an out-tangent
    uint32_t stride; // floats from one element to the next
    uint32_t width;  // floats in an element: 1, 3 or QUATERNION_WIDTH
    Interpolation interpolation;
    float period; // it loops after this many seconds
} Track;

// A time, or the rest pose.
typedef struct {
    bool animated;
    double seconds; // a float would stutter after a few hours
} Moment;

#define AT_REST ((Moment){0})
#define AT_SECONDS(time) ((Moment){true, (time)})

// A quaternion need not be of unit length.
typedef struct {
    float of[4];
} TrackValue;

typedef struct {
    float low[4], high[4];
} TrackRange;

static inline uint32_t track_element_count(const Track *track)
{
    return track->interpolation == INTERPOLATE_CUBIC ? 3 * track->count : track->count;
}

TrackValue track_sample(const float *keys, const Track *track, Moment moment);

// Holds every value between two times of one loop. For a rotation it holds a multiple of each.
TrackRange track_range(const float *keys, const Track *track, float from, float to);

// Over the whole loop, and at rest. Not for a rotation.
TrackRange track_whole_range(const float *keys, const Track *track);
