#include <string.h>

#include "lib/api/checks.h"

_Static_assert((int)OD_CUBIC == (int)INTERPOLATE_CUBIC, "as the scene's");

static Track read_track(OdWorld *world, const OdAnimationDesc *desc, const OdTrack *given,
                        uint32_t width)
{
    Track track = {.count = given->count,
                   given->times,
                   given->values,
                   given->stride,
                   width,
                   (Interpolation)given->interpolation,
                   given->period};
    memcpy(track.rest, given->rest, sizeof track.rest);
    check_finite(world, track.rest, sizeof track.rest, "a track's rest");
    REQUIRE(world,
            (uint32_t)given->interpolation <= OD_CUBIC && track.period >= 0 &&
                isfinite(track.period),
            INVALID_ARGUMENT, "a track has an unknown interpolation or a bad period");
    if (track.count == 0)
        return track;
    REQUIRE_POINTER(world, desc->keys);
    const double elements = (given->interpolation == OD_CUBIC ? 3.0 : 1.0) * track.count;
    REQUIRE(world,
            (uint64_t)track.times + track.count <= desc->key_count &&
                track.values + (elements - 1) * track.stride + width <= desc->key_count,
            BAD_INDEX, "a track reaches past the %u keys", desc->key_count);
    for (uint32_t i = 1; i < track.count; i++)
        REQUIRE(world, desc->keys[track.times + i - 1] <= desc->keys[track.times + i],
                INVALID_ARGUMENT, "a track's times fall");
    return track;
}

static void read_nodes(OdWorld *world, const OdAnimationDesc *desc, Animation *animation)
{
    for (uint32_t i = 0; i < desc->node_count; i++) {
        const OdNode *given = &desc->nodes[i];
        REQUIRE(world, given->parent < i || given->parent == OD_NO_NODE, BAD_INDEX,
                "node %u: its parent must come before it", i);
        AnimatedNode node = {.parent = given->parent,
                             checked_transform(world, &given->offset, "a node's offset")};
        for (int part = 0; part < PLACEMENT_PARTS; part++)
            node.tracks[part] =
                read_track(world, desc, &given->tracks[part], placement_width(part));
        animation_add_node(animation, node);
    }
}

static void read_clips(OdWorld *world, const OdAnimationDesc *desc, Scene *scene)
{
    Animation *animation = &scene->animation;
    for (uint32_t i = 0; i < desc->joint_count; i++) {
        const OdJoint *given = &desc->joints[i];
        REQUIRE(world, given->node < desc->node_count || given->node == OD_NO_NODE, BAD_INDEX,
                "joint %u names node %u of %u", i, given->node, desc->node_count);
        const Joint joint = {given->node,
                             checked_transform(world, &given->offset, "a joint's offset")};
        arrput(animation->joints, joint);
    }
    for (uint32_t i = 0; i < desc->weight_count; i++) {
        const Track track = read_track(world, desc, &desc->weights[i], 1);
        arrput(animation->weights, track);
    }
    for (uint32_t i = 0; i < desc->clip_count; i++) {
        const OdClip *given = &desc->clips[i];
        REQUIRE(world,
                (uint64_t)given->first_joint + given->joint_count <= desc->joint_count &&
                    (uint64_t)given->first_weight + given->weight_count <= desc->weight_count,
                BAD_INDEX, "clip %u reaches past the joints or the weights", i);
        Clip clip = {given->first_joint, given->joint_count, given->first_weight,
                     given->weight_count, 0};
        clip.duration = clip_longest_period(animation, &clip);
        arrput(scene->clips, clip);
    }
}

static void read_movers(OdWorld *world, const OdAnimationDesc *desc, Scene *scene)
{
    for (uint32_t i = 0; i < desc->mover_count; i++) {
        const OdMover *given = &desc->movers[i];
        checked_handle(world, &world->objects, given->object.id, "mover's object");
        REQUIRE(world, given->clip < desc->clip_count, BAD_INDEX, "mover %u names clip %u of %u", i,
                given->clip, desc->clip_count);
        check_finite(world, &given->phase, sizeof given->phase, "a mover's phase");
        const uint32_t object = handle_index(given->object.id),
                       mesh = world->scene->objects[object].mesh;
        const Clip *clip = &scene->clips[given->clip];
        REQUIRE(world,
                clip->joint_count >= world->meshes.entries[mesh].value &&
                    clip->weight_count >= world->scene->meshes[mesh].target_count,
                BAD_INDEX, "mover %u: its clip has fewer joints or weights than its mesh", i);
        const Mover mover = {checked_transform(world, &given->outer, "a mover's outer"),
                             checked_transform(world, &given->inner, "a mover's inner"), object,
                             given->clip, given->phase};
        arrput(scene->movers, mover);
    }
}

// Marks their objects, unless one has two.
static void mark_objects(OdWorld *world, const Mover *movers)
{
    Handle *objects = world->objects.entries;
    for (uint32_t i = 0; i < count_of(movers); i++) {
        if (objects[movers[i].object].value & OBJECT_IS_ANIMATED) {
            for (uint32_t marked = 0; marked < i; marked++)
                objects[movers[marked].object].value &= ~OBJECT_IS_ANIMATED;
            world_fail(world, OD_ERROR_INVALID_ARGUMENT, "mover %u: its object has one already", i);
        }
        objects[movers[i].object].value |= OBJECT_IS_ANIMATED;
    }
}

OdResult od_animate(OdWorld *world, const OdAnimationDesc *desc)
{
    WORLD_CALL(world, world->error.code)
    REQUIRE_POINTER(world, desc);
    Scene *scene = world->scene, *read = &world->reading_animation;
    REQUIRE(world, !world->is_built && !world->posed && !scene->clips, INVALID_ARGUMENT,
            "od_animate can be called once, before od_build");
    REQUIRE(world,
            (desc->keys || !desc->key_count) && (desc->nodes || !desc->node_count) &&
                (desc->joints || !desc->joint_count) && (desc->weights || !desc->weight_count) &&
                (desc->clips || !desc->clip_count) && (desc->movers || !desc->mover_count),
            INVALID_ARGUMENT, "an array is NULL, and its count is not 0");
    scene_free(read);
    const size_t key_bytes = desc->key_count * sizeof *desc->keys;
    check_finite(world, desc->keys, key_bytes, "the keys");
    if (desc->key_count > 0)
        memcpy(arraddnptr(read->animation.keys, desc->key_count), desc->keys, key_bytes);
    read->animation.has_rest_pose = desc->has_rest_pose;
    read_nodes(world, desc, &read->animation);
    read_clips(world, desc, read);
    read_movers(world, desc, read);
    mark_objects(world, read->movers);

    animation_free(&scene->animation);
    scene->animation = read->animation;
    scene->clips = read->clips;
    scene->movers = read->movers;
    *read = (Scene){0};
    return OD_OK;
}
