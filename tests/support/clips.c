#include "support/clips.h"

#include <string.h>

#include "base/random.h"

Joint add_sliding_joint(Scene *scene, const vec3s *positions, uint32_t count)
{
    float *times = allocate(count, sizeof *times);
    for (uint32_t i = 0; i < count; i++)
        times[i] = (float)i;
    AnimatedNode node = {.parent = NO_NODE, .offset = transform_identity()};
    node.tracks[PLACEMENT_TRANSLATION] =
        animation_add_track(&scene->animation, times, (const float *)positions, count, 3);
    free(times);
    return (Joint){animation_add_node(&scene->animation, node), transform_identity()};
}

uint32_t add_clip(Scene *scene, const Joint *joints, uint32_t joint_count, const Track *weights,
                  uint32_t weight_count)
{
    arrput(scene->clips,
           animation_add_clip(&scene->animation, joints, joint_count, weights, weight_count));
    return count_of(scene->clips) - 1;
}

// Its values lie within `spread` of `usual`. Some keys share their time, which makes a jump.
static Track random_track(Animation *animation, Random *random, uint32_t width, const float *usual,
                          float spread, float period)
{
    Track track = {.count = random_below(random, 7), .stride = width, .width = width};
    track.interpolation = (Interpolation)random_below(random, 3);
    track.period = track.count > 0 ? period : 0;
    for (uint32_t i = 0; i < width; i++)
        track.rest[i] = usual[i] + random_between(random, -spread, spread);
    track.times = count_of(animation->keys);
    float time = 0;
    for (uint32_t i = 0; i < track.count; i++) {
        time += random_below(random, 6) == 0 ? 0 : random_between(random, 0.05f, period / 6);
        arrput(animation->keys, time);
    }
    track.values = count_of(animation->keys);
    for (uint32_t i = 0; i < track_element_count(&track); i++) {
        const bool negated = width == QUATERNION_WIDTH &&
                             track.interpolation != INTERPOLATE_CUBIC && random_below(random, 2);
        vec4s value = {0};
        for (uint32_t k = 0; k < width; k++)
            value.raw[k] = usual[k] + random_between(random, -spread, spread);
        if (width == QUATERNION_WIDTH)
            value = glms_vec4_scale_as(value, negated ? -1 : 1);
        memcpy(arraddnptr(animation->keys, width), value.raw, width * sizeof(float));
    }
    return track;
}

static Transform random_offset(Random *random)
{
    vec3s position;
    for (int axis = 0; axis < 3; axis++)
        position.raw[axis] = random_between(random, -2, 2);
    const float yaw = random_between(random, 0, 6);
    return transform_upright(position, yaw, v3(1, random_between(random, 0.8f, 1.2f), 1));
}

uint32_t add_random_clip(Scene *scene, uint64_t seed, uint32_t nodes)
{
    Animation *animation = &scene->animation;
    animation->has_rest_pose = true;
    Random random = {seed};
    const float spreads[PLACEMENT_PARTS] = {1, seed % 2 ? 0.2f : 2, seed % 5 ? 0.2f : 2};
    const uint32_t first = count_of(animation->nodes);
    Joint *joints = allocate(nodes, sizeof *joints);
    for (uint32_t i = 0; i < nodes; i++) {
        AnimatedNode node = {.offset = random_offset(&random)};
        node.parent = i == 0 ? NO_NODE : first + i - 1 - random_below(&random, MIN(i, 2));
        for (int part = 0; part < PLACEMENT_PARTS; part++) {
            const float period = seed % 3 ? 3 : 1.7f + (float)random_below(&random, 2);
            node.tracks[part] = random_track(animation, &random, placement_width(part),
                                             PLACEMENT_NEUTRAL.of[part], spreads[part], period);
        }
        joints[nodes - 1 - i] =
            (Joint){animation_add_node(animation, node), random_offset(&random)};
    }
    const Track weight = random_track(animation, &random, 1, (float[]){0.5f}, 1.5f, 2.3f);
    const uint32_t clip = add_clip(scene, joints, nodes, &weight, 1);
    free(joints);
    return clip;
}

void add_resting_mover(Scene *scene, Mover mover)
{
    arrput(scene->movers, mover);
    scene->objects[mover.object].transform = mover_transform(scene, &mover, AT_REST);
}
