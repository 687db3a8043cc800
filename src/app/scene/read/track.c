#include "app/scene/read/track.h"

#include <string.h>

#include "base/maths.h"
#include "base/memory.h"

static uint32_t keys_passed(const Track *track, Moment moment)
{
    uint32_t low = 0, high = count_of(track->times);
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        const float time = track->times[middle];
        if (moment.just_before ? time < moment.time : time <= moment.time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const float *value_at(const Track *track, size_t key)
{
    const size_t element = track->interpolation == INTERPOLATE_CUBIC ? 3 * key + 1 : key;
    return track->values + element * track->width;
}

// The shorter way round. The result need not be of unit length.
static void slerp(const float *a, const float *b, float t, float *value)
{
    const float dot = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
    float from = 1 - t, to = t;
    if (fabsf(dot) < 0.9999f) {
        const float angle = acosf(fabsf(dot));
        from = sinf(from * angle);
        to = sinf(to * angle);
    }
    for (int i = 0; i < 4; i++)
        value[i] = from * a[i] + copysignf(to, dot) * b[i];
}

static void hermite(const float *a, const float *b, uint32_t width, float t, float span,
                    float *value)
{
    const float *leaving = a + width, *arriving = b - width;
    const float ease = t * t * (3 - 2 * t);
    for (uint32_t i = 0; i < width; i++)
        value[i] = (1 - ease) * a[i] + ease * b[i] +
                   span * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]);
}

void track_sample(const Track *track, Moment moment, float *value)
{
    const uint32_t next = keys_passed(track, moment);
    const float *a = value_at(track, next > 0 ? next - 1 : 0);
    if (next == 0 || next == count_of(track->times) || track->interpolation == INTERPOLATE_STEP) {
        memcpy(value, a, track->width * sizeof *value);
        return;
    }
    const float *b = value_at(track, next);
    const float span = track->times[next] - track->times[next - 1];
    const float t = (moment.time - track->times[next - 1]) / span;
    if (t == 0 || t == 1) // exactly the key, so that both sides of it agree
        memcpy(value, t == 0 ? a : b, track->width * sizeof *value);
    else if (track->interpolation == INTERPOLATE_CUBIC)
        hermite(a, b, track->width, t, span, value);
    else if (track->property == PROPERTY_ROTATION)
        slerp(a, b, t, value);
    else
        for (uint32_t i = 0; i < track->width; i++)
            value[i] = glm_lerp(a[i], b[i], t);
}

bool track_jumps(const Track *track)
{
    bool jumps = track->interpolation == INTERPOLATE_STEP;
    for (uint32_t i = 1; i < count_of(track->times) && !jumps; i++)
        jumps = track->times[i] == track->times[i - 1];
    return jumps;
}

bool track_is_sound(const Track *track)
{
    for (uint32_t i = 0; i < count_of(track->times); i++)
        if (!isfinite(track->times[i]) || (i > 0 && track->times[i] < track->times[i - 1]))
            return false;
    for (size_t i = 0; i < arrlenu(track->values); i++)
        if (!isfinite(track->values[i]))
            return false;
    return count_of(track->times) > 0;
}
