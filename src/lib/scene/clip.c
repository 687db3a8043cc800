#include "lib/scene/clip.h"

#include <string.h>

#include "base/memory.h"

void animation_free(Animation *animation)
{
    arrfree(animation->keys);
    arrfree(animation->nodes);
    arrfree(animation->joints);
    arrfree(animation->weights);
}

static uint32_t add_keys(Animation *animation, const float *floats, uint32_t count)
{
    memcpy(arraddnptr(animation->keys, count), floats, count * sizeof *floats);
    return count_of(animation->keys) - count;
}

Track animation_add_track(Animation *animation, const float *times, const float *values,
                          uint32_t count, uint32_t width)
{
    Track track = {.count = count, .stride = width, .width = width, .period = times[count - 1]};
    memcpy(track.rest, values, width * sizeof *values);
    track.times = add_keys(animation, times, count);
    track.values = add_keys(animation, values, count * width);
    return track;
}

static float longest_period(const Animation *animation, uint32_t node)
{
    return node == NO_NODE ? 0 : animation->nodes[node].longest_period;
}

uint32_t animation_add_node(Animation *animation, AnimatedNode node)
{
    node.longest_period = longest_period(animation, node.parent);
    for (int part = 0; part < PLACEMENT_PARTS; part++) {
        Track *track = &node.tracks[part];
        if (track->width == 0) {
            track->width = placement_width(part);
            memcpy(track->rest, PLACEMENT_NEUTRAL.of[part], sizeof track->rest);
        }
        node.longest_period = MAX(node.longest_period, track->period);
    }
    arrput(animation->nodes, node);
    return count_of(animation->nodes) - 1;
}

float clip_longest_period(const Animation *animation, const Clip *clip)
{
    float longest = 0;
    for (uint32_t i = 0; i < clip->joint_count; i++)
        longest =
            MAX(longest, longest_period(animation, animation->joints[clip->first_joint + i].node));
    for (uint32_t i = 0; i < clip->weight_count; i++)
        longest = MAX(longest, animation->weights[clip->first_weight + i].period);
    return longest;
}

Clip animation_add_clip(Animation *animation, const Joint *joints, uint32_t joint_count,
                        const Track *weights, uint32_t weight_count)
{
    Clip clip = {count_of(animation->joints), joint_count, count_of(animation->weights),
                 weight_count, 0};
    for (uint32_t i = 0; i < joint_count; i++)
        arrput(animation->joints, joints[i]);
    for (uint32_t i = 0; i < weight_count; i++)
        arrput(animation->weights, weights[i]);
    clip.duration = clip_longest_period(animation, &clip);
    return clip;
}

Transform node_transform(const Animation *animation, uint32_t node, Moment moment)
{
    const AnimatedNode *source = &animation->nodes[node];
    Placement placement;
    for (int part = 0; part < PLACEMENT_PARTS; part++) {
        const TrackValue value = track_sample(animation->keys, &source->tracks[part], moment);
        memcpy(placement.of[part], value.of, sizeof value.of);
    }
    const Transform local = placement_transform(&placement);
    return transform_multiply(&source->offset, &local);
}

Transform clip_joint(const Animation *animation, const Clip *clip, uint32_t joint, Moment moment)
{
    const Joint *source = &animation->joints[clip->first_joint + joint];
    Transform transform = source->offset;
    for (uint32_t node = source->node; node != NO_NODE; node = animation->nodes[node].parent) {
        const Transform step = node_transform(animation, node, moment);
        transform = transform_multiply(&step, &transform);
    }
    return transform;
}
