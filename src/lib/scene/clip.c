#include "lib/scene/clip.h"

#include "base/memory.h"

void clip_free(Clip *clip)
{
    arrfree(clip->times);
    arrfree(clip->joints);
    arrfree(clip->weights);
}

uint32_t clip_key_count(const Clip *clip)
{
    return count_of(clip->times) + clip->has_rest_key;
}

float clip_duration(const Clip *clip)
{
    return arrlast(clip->times);
}

float clip_key_at(const Clip *clip, double seconds)
{
    const double duration = (double)clip_duration(clip);
    if (duration <= 0)
        return 0;
    const float time = (float)(seconds - duration * floor(seconds / duration));
    uint32_t before = 0, after = count_of(clip->times) - 1;
    while (after - before > 1) {
        const uint32_t middle = (before + after) / 2;
        if (clip->times[middle] <= time)
            before = middle;
        else
            after = middle;
    }
    const float span = clip->times[after] - clip->times[before];
    return (float)before + (span > 0 ? (time - clip->times[before]) / span : 0);
}

float clip_rest_key(const Clip *clip, float phase)
{
    return clip->has_rest_key ? (float)count_of(clip->times) : clip_key_at(clip, (double)phase);
}

Transform clip_joint(const Clip *clip, float key, uint32_t joint)
{
    return transform_mix(&clip->joints[(size_t)key * clip->joint_count + joint],
                         &clip->joints[(size_t)ceilf(key) * clip->joint_count + joint],
                         key - floorf(key));
}

float clip_weight(const Clip *clip, float key, uint32_t weight)
{
    return glm_lerp(clip->weights[(size_t)key * clip->weight_count + weight],
                    clip->weights[(size_t)ceilf(key) * clip->weight_count + weight],
                    key - floorf(key));
}
