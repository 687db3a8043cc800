#include "lib/layout/animation/pack_animation.h"

#include <string.h>

#include "lib/layout/animation/motion.h"

_Static_assert(TRACK_LINEAR == INTERPOLATE_LINEAR && TRACK_STEP == INTERPOLATE_STEP &&
                   TRACK_CUBIC == INTERPOLATE_CUBIC,
               "a GpuTrack takes its interpolation from a Track");

// Floats of the scene's keys, which several tracks may share.
typedef struct {
    uint32_t first, count, width, stride;
} KeyRun;

typedef struct {
    uint32_t node;
    float phase;
} LinkKey;

typedef struct {
    uint32_t index, page;
    bool packed;
} TrackPlace;

typedef struct {
    const Animation *source;
    AnimationLayout packed;
    size_t page_bytes;
    TrackPlace *node_tracks, *weight_tracks; // [node][part] and [weight]
    struct {
        KeyRun key;
        uint32_t value;
    } * runs; // of the last page
    struct {
        LinkKey key;
        uint32_t value;
    } * links;
} Packing;

static size_t bytes_to_add(Packing *packing, KeyRun run)
{
    return hmgeti(packing->runs, run) < 0 ? sizeof(float) * run.count * run.width : 0;
}

static uint32_t add_run(Packing *packing, KeyRun run)
{
    if (hmgeti(packing->runs, run) < 0) {
        float **keys = &arrlast(packing->packed.pages).keys;
        hmput(packing->runs, run, count_of(*keys));
        const size_t floats = (size_t)run.count * run.width;
        float *next = arraddnptr(*keys, floats);
        for (size_t i = 0; i < run.count; i++)
            for (uint32_t k = 0; k < run.width; k++)
                *next++ = packing->source->keys[run.first + i * run.stride + k];
    }
    return hmget(packing->runs, run);
}

static TrackPlace add_track(Packing *packing, const Track *track)
{
    AnimationLayout *packed = &packing->packed;
    const KeyRun times = {track->times, track->count, 1, 1};
    const KeyRun values = {track->values, track_element_count(track), track->width, track->stride};
    size_t more = bytes_to_add(packing, times) + bytes_to_add(packing, values);
    if (!packed->pages || arrlast(packed->pages).key_bytes + more > packing->page_bytes) {
        arrput(packed->pages, (KeyPage){0});
        hmfree(packing->runs);
        more = bytes_to_add(packing, times) + bytes_to_add(packing, values);
    }
    arrlast(packed->pages).key_bytes += more;
    GpuTrack added = {.count = track->count,
                      .width = track->width,
                      .interpolation = track->interpolation,
                      .period = track->period};
    memcpy(added.rest.raw, track->rest, sizeof track->rest);
    if (more <= packing->page_bytes) {
        added.times = add_run(packing, times);
        added.values = add_run(packing, values);
    }
    arrput(packed->tracks, added);
    return (TrackPlace){count_of(packed->tracks) - 1, count_of(packed->pages) - 1, true};
}

// Sees to it that the track's value is found at `destination`, a float of the poses.
static void add_sample(Packing *packing, const Track *track, TrackPlace *place, float phase,
                       uint32_t destination)
{
    for (uint32_t i = 0; i < track->width; i++)
        packing->packed.poses[destination / 4].raw[destination % 4 + i] = track->rest[i];
    if (track->count == 0)
        return;
    if (!place->packed)
        *place = add_track(packing, track);
    arrput(packing->packed.pages[place->page].samples,
           ((GpuSample){place->index, phase, destination}));
}

static uint32_t grow_poses(AnimationLayout *packed, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        arrput(packed->poses, (vec4s){0});
    return count_of(packed->poses) - count;
}

// Adds the node's link, and those of its ancestors, as far as they are missing at this phase.
static uint32_t find_link(Packing *packing, LinkKey key)
{
    AnimationLayout *packed = &packing->packed;
    const uint32_t first_new = count_of(packed->links);
    for (; key.node != NO_NODE && hmgeti(packing->links, key) < 0;
         key.node = packing->source->nodes[key.node].parent) {
        const uint32_t index = count_of(packed->links);
        const GpuLink link = {index + 1, key.node, grow_poses(packed, PLACEMENT_PARTS)};
        for (uint32_t part = 0; part < PLACEMENT_PARTS; part++)
            add_sample(packing, &packing->source->nodes[key.node].tracks[part],
                       &packing->node_tracks[(size_t)key.node * PLACEMENT_PARTS + part], key.phase,
                       4 * (link.placement + part));
        hmput(packing->links, key, index);
        arrput(packed->links, link);
    }
    const uint32_t known = key.node == NO_NODE ? NO_LINK : hmget(packing->links, key);
    if (first_new == count_of(packed->links))
        return known;
    arrlast(packed->links).parent = known;
    return first_new;
}

static void add_pose(Packing *packing, const Clip *clip, float phase, uint32_t pose)
{
    const Animation *source = packing->source;
    for (uint32_t i = 0; i < clip->joint_count; i++) {
        const uint32_t joint = clip->first_joint + i;
        const uint32_t link = find_link(packing, (LinkKey){source->joints[joint].node, phase});
        arrput(packing->packed.joints,
               ((GpuJoint){link, count_of(source->nodes) + joint, pose + 3 * i}));
    }
    for (uint32_t i = 0; i < clip->weight_count; i++)
        add_sample(packing, &source->weights[clip->first_weight + i],
                   &packing->weight_tracks[clip->first_weight + i], phase,
                   4 * (pose + 3 * clip->joint_count) + i);
}

static void add_mover(AnimationLayout *packed, const Layout *layout, const Mover *source,
                      uint32_t index)
{
    const Scene *scene = layout->scene;
    const GpuObject *object = &layout->objects[index];
    const uint32_t twin = layout->model_twins[object->model];
    GpuMover mover = {.object = index,
                      .joint = object->pose,
                      .rigid = mover_is_rigid(scene, source),
                      .models = {object->model, object->model}};
    if (twin != object->model) {
        const Transform joint = clip_joint(&scene->animation, &scene->clips[source->clip], 0,
                                           mover_moment(scene, source, AT_REST));
        mover.models[!transform_mirrors(&joint)] = twin;
    }
    memcpy(mover.outer, source->outer.rows, sizeof mover.outer);
    memcpy(mover.inner, source->inner.rows, sizeof mover.inner);
    if (mover.rigid || twin != object->model)
        arrput(packed->movers, mover);
}

AnimationLayout pack_animation(const Layout *layout, size_t page_bytes)
{
    const Scene *scene = layout->scene;
    const Animation *source = &scene->animation;
    Packing packing = {.source = source,
                       .page_bytes = page_bytes,
                       .node_tracks =
                           allocate(arrlenu(source->nodes) * PLACEMENT_PARTS, sizeof(TrackPlace)),
                       .weight_tracks = allocate(count_of(source->weights), sizeof(TrackPlace))};
    AnimationLayout *packed = &packing.packed;
    for (uint32_t i = 0; i < count_of(source->nodes); i++)
        arrput(packed->offsets, source->nodes[i].offset);
    for (uint32_t i = 0; i < count_of(source->joints); i++)
        arrput(packed->offsets, source->joints[i].offset);

    uint32_t *stored_at = layout_stored_at(layout), *first_users = NULL;
    for (uint32_t i = 0; i < count_of(scene->movers); i++) {
        const Mover *mover = &scene->movers[i];
        add_mover(packed, layout, mover, stored_at[mover->object]);
        if (layout->objects[stored_at[mover->object]].pose == count_of(packed->poses)) {
            grow_poses(packed, pose_size(&scene->clips[mover->clip]));
            arrput(first_users, i);
        }
    }
    for (uint32_t i = 0; i < count_of(first_users); i++) {
        const Mover *mover = &scene->movers[first_users[i]];
        add_pose(&packing, &scene->clips[mover->clip], mover->phase,
                 layout->objects[stored_at[mover->object]].pose);
    }
    free(stored_at);
    arrfree(first_users);
    free(packing.node_tracks);
    free(packing.weight_tracks);
    hmfree(packing.runs);
    hmfree(packing.links);
    return *packed;
}

void animation_layout_free(AnimationLayout *animation)
{
    for (uint32_t i = 0; i < count_of(animation->pages); i++) {
        arrfree(animation->pages[i].keys);
        arrfree(animation->pages[i].samples);
    }
    arrfree(animation->pages);
    arrfree(animation->tracks);
    arrfree(animation->links);
    arrfree(animation->joints);
    arrfree(animation->offsets);
    arrfree(animation->movers);
    arrfree(animation->poses);
}

GpuObject moved_object(const Layout *layout, uint32_t index, const Mover *mover, Moment moment)
{
    GpuObject object = layout->objects[index];
    const Transform transform = mover_transform(layout->scene, mover, moment);
    memcpy(object.rows, transform.rows, sizeof object.rows);
    const uint32_t twin = layout->model_twins[object.model];
    if (twin != object.model && mover_mirrors(layout->scene, mover, moment) ==
                                    layout->geometries[layout->models[twin].geometry].mirrored)
        object.model = twin;
    return object;
}
