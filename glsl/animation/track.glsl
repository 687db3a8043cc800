// The twin of track_sample in scene/track.c.
#include "shared/animation.h"

layout(std430) readonly buffer Keys { float keys[]; };

vec4 element(GpuTrack track, uint index)
{
    vec4 value = vec4(0);
    for (uint i = 0; i < track.width; i++)
        value[i] = keys[track.values + index * track.width + i];
    return value;
}

vec4 key_value(GpuTrack track, uint key)
{
    return element(track, track.interpolation == TRACK_CUBIC ? 3 * key + 1 : key);
}

uint keys_passed(GpuTrack track, float time)
{
    uint low = 0, high = track.count;
    while (low < high) {
        uint middle = (low + high) / 2;
        if (keys[track.times + middle] <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The shorter way round. For half a turn the cosine's sign is a matter of rounding, so it is precise.
vec4 slerp(vec4 a, vec4 b, float t)
{
    precise float cosine = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    vec2 weights = vec2(1 - t, t);
    if (abs(cosine) < 0.9999) {
        float angle = acos(abs(cosine));
        weights = sin(weights * angle) / sin(angle);
    }
    return weights.x * a + (cosine < 0 ? -weights.y : weights.y) * b;
}

// mod() may be a whole period out where the division rounds.
float time_in_loop(double seconds, double period)
{
    if (period <= 0)
        return 0;
    precise double time = seconds - period * floor(seconds / period);
    return float(time < 0 ? time + period : time >= period ? time - period : time);
}

vec4 sample_track(GpuTrack track, double seconds)
{
    float time = time_in_loop(seconds, track.period);
    uint next = keys_passed(track, time);
    vec4 a = key_value(track, max(next, 1) - 1);
    if (next == 0 || next == track.count || track.interpolation == TRACK_STEP)
        return a;

    vec4 b = key_value(track, next);
    float start = keys[track.times + next - 1], span = keys[track.times + next] - start;
    float t = clamp((time - start) / span, 0, 1);
    if (track.interpolation == TRACK_LINEAR)
        return track.width == 4 ? slerp(a, b, t) : a + (b - a) * t;
    vec4 leaving = element(track, 3 * next - 1), arriving = element(track, 3 * next);
    return mix(a, b, t * t * (3 - 2 * t)) + span * t * (1 - t) * ((1 - t) * leaving - t * arriving);
}
