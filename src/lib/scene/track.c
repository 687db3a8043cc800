#include "lib/scene/track.h"

#include <math.h>

#include "base/memory.h"

// Span n lies between keys n - 1 and n. The first and the last are open, and hold their one key.
static uint32_t span_at(const float *keys, const Track *track, float time)
{
    uint32_t low = 0, high = track->count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (keys[track->times + middle] <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool span_holds_still(const Track *track, uint32_t span)
{
    return span == 0 || span == track->count || track->interpolation == INTERPOLATE_STEP;
}

static float span_length(const float *keys, const Track *track, uint32_t span)
{
    return keys[track->times + span] - keys[track->times + span - 1];
}

static float share_of_span(const float *keys, const Track *track, uint32_t span, float time)
{
    return (time - keys[track->times + span - 1]) / span_length(keys, track, span);
}

static TrackValue element(const float *keys, const Track *track, size_t index)
{
    TrackValue value = {0};
    for (uint32_t i = 0; i < track->width; i++)
        value.of[i] = keys[track->values + index * track->stride + i];
    return value;
}

static TrackValue key_value(const float *keys, const Track *track, size_t key)
{
    return element(keys, track, track->interpolation == INTERPOLATE_CUBIC ? 3 * key + 1 : key);
}

static TrackValue weighted_sum(TrackValue a, float weight_a, TrackValue b, float weight_b)
{
    for (int i = 0; i < 4; i++)
        a.of[i] = a.of[i] * weight_a + b.of[i] * weight_b;
    return a;
}

static float dot(TrackValue a, TrackValue b)
{
    return a.of[0] * b.of[0] + a.of[1] * b.of[1] + a.of[2] * b.of[2] + a.of[3] * b.of[3];
}

// The shorter way round.
static TrackValue slerp(TrackValue a, TrackValue b, float t)
{
    const float cosine = dot(a, b);
    float from = 1 - t, to = t;
    if (fabsf(cosine) < 0.9999f) {
        const float angle = acosf(fabsf(cosine));
        from = sinf(from * angle) / sinf(angle);
        to = sinf(to * angle) / sinf(angle);
    }
    return weighted_sum(a, from, b, cosine < 0 ? -to : to);
}

// A cubic span's two values and two tangents, each times its weight.
static TrackValue hermite_sum(const float *keys, const Track *track, uint32_t span,
                              const float weights[4])
{
    const size_t first = 3 * (size_t)span - 2;
    const TrackValue ends = weighted_sum(element(keys, track, first), weights[0],
                                         element(keys, track, first + 3), weights[1]);
    const TrackValue tangents = weighted_sum(element(keys, track, first + 1), weights[2],
                                             element(keys, track, first + 2), weights[3]);
    return weighted_sum(ends, 1, tangents, span_length(keys, track, span));
}

static TrackValue value_in_span(const float *keys, const Track *track, uint32_t span, float t)
{
    if (t == 0 || t == 1)
        return key_value(keys, track, t == 0 ? span - 1 : span);
    if (track->interpolation == INTERPOLATE_CUBIC) {
        const float ease = t * t * (3 - 2 * t);
        return hermite_sum(keys, track, span,
                           (float[]){1 - ease, ease, t * (1 - t) * (1 - t), t * t * (t - 1)});
    }
    const TrackValue a = key_value(keys, track, span - 1), b = key_value(keys, track, span);
    return track->width == QUATERNION_WIDTH ? slerp(a, b, t)
                                            : weighted_sum(a, 1, weighted_sum(b, 1, a, -1), t);
}

static TrackValue slope_in_span(const float *keys, const Track *track, uint32_t span, float t)
{
    const float ease = 6 * t * (1 - t);
    return hermite_sum(keys, track, span,
                       (float[]){-ease, ease, (1 - t) * (1 - 3 * t), t * (3 * t - 2)});
}

static float time_in_loop(double seconds, double period)
{
    if (period <= 0)
        return 0;
    const double time = fmod(seconds, period);
    return (float)(time < 0 ? time + period : time);
}

TrackValue track_sample(const float *keys, const Track *track, Moment moment)
{
    if (!moment.animated || track->count == 0)
        return (TrackValue){{track->rest[0], track->rest[1], track->rest[2], track->rest[3]}};
    const float time = time_in_loop(moment.seconds, (double)track->period);
    const uint32_t span = span_at(keys, track, time);
    return span_holds_still(track, span)
               ? key_value(keys, track, MAX(span, 1) - 1)
               : value_in_span(keys, track, span, share_of_span(keys, track, span, time));
}

typedef struct {
    TrackRange range;
    TrackValue last;
    bool takes_nearer_sign; // as slerp does: a quaternion and its negative are one rotation
} Hull;

static void hull_add(Hull *hull, TrackValue value)
{
    if (hull->takes_nearer_sign && dot(hull->last, value) < 0)
        value = weighted_sum(value, -1, value, 0);
    hull->last = value;
    for (int i = 0; i < 4; i++) {
        hull->range.low[i] = MIN(hull->range.low[i], value.of[i]);
        hull->range.high[i] = MAX(hull->range.high[i], value.of[i]);
    }
}

// A line or an arc stays between its ends, and a cubic between its Bezier control points.
TrackRange track_range(const float *keys, const Track *track, float from, float to)
{
    Hull hull = {.range = {{INFINITY, INFINITY, INFINITY, INFINITY},
                           {-INFINITY, -INFINITY, -INFINITY, -INFINITY}},
                 .takes_nearer_sign =
                     track->width == QUATERNION_WIDTH && track->interpolation != INTERPOLATE_CUBIC};
    if (track->count == 0) {
        hull_add(&hull, track_sample(keys, track, AT_REST));
        return hull.range;
    }
    const uint32_t first = span_at(keys, track, from), last = span_at(keys, track, to);
    for (uint32_t span = first; span <= last; span++) {
        if (span_holds_still(track, span)) {
            hull_add(&hull, key_value(keys, track, MAX(span, 1) - 1));
            continue;
        }
        const float start = span == first ? share_of_span(keys, track, span, from) : 0;
        const float end = span == last ? share_of_span(keys, track, span, to) : 1;
        if (span == first) // else it is where the span before ended
            hull_add(&hull, value_in_span(keys, track, span, start));
        const TrackValue leaving = hull.last;
        hull_add(&hull, value_in_span(keys, track, span, end));
        if (track->interpolation == INTERPOLATE_CUBIC) {
            const TrackValue arriving = hull.last;
            const float third = (end - start) / 3;
            hull_add(&hull,
                     weighted_sum(leaving, 1, slope_in_span(keys, track, span, start), third));
            hull_add(&hull,
                     weighted_sum(arriving, 1, slope_in_span(keys, track, span, end), -third));
            hull.last = arriving;
        }
    }
    return hull.range;
}

TrackRange track_whole_range(const float *keys, const Track *track)
{
    Hull hull = {.range = track_range(keys, track, 0, track->period)};
    hull_add(&hull, track_sample(keys, track, AT_REST));
    return hull.range;
}
