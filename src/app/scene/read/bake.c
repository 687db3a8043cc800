// A clip has a key wherever one of its tracks has. Between two keys the GPU blends finished
// matrices, which cuts the corner of a rotation or a spline, so a span is halved until the blend
// stays close to the true pose.
#include "app/scene/read/bake.h"

#include <float.h>
#include <string.h>

#include "base/parallel.h"

#define TOLERANCE 0.002f // of the size of what moves, or of a morph weight

enum {
    MOST_HALVINGS = 6,
    // Spans are halved less often if the result could otherwise pass this many matrices.
    MATRICES_FOR_HALVING = LIMIT_BAKED_MATRICES / 4,
    WEIGHTS_PER_MATRIX = sizeof(Transform) / sizeof(float),
};

// A point whose place depends on a moving node: world = that node's world * offset.
typedef struct {
    uint32_t link; // in the chain, or NONE if it never moves
    Transform offset;
} Attachment;

typedef struct {
    const Node *node;
    Attachment parent;
} Link;

typedef struct {
    const Graph *graph;
    const Node *morphed; // or NULL
    Box reach;
    Link *chain; // the moving nodes that matter to this clip, parents first
    Attachment *joints;
    float *times; // of the tracks' keys
    const Track *merged_last;
    bool jumps;
    uint32_t halvings;
    Transform *worlds; // of the chain, while posing
    Clip clip;
} Bake;

typedef struct {
    const Graph *graph;
    uint32_t *link_of; // by node, for the clip being planned
    uint32_t *climb;
    uint64_t matrices; // to work out, over all clips so far
    Reading *reading;
} Planner;

static Attachment attachment_to(const Planner *planner, uint32_t index)
{
    if (index == NONE)
        return (Attachment){NONE, transform_identity()};
    const Node *node = &planner->graph->nodes[index];
    return (Attachment){node->anchor == NONE ? NONE : planner->link_of[node->anchor],
                        node->from_anchor};
}

static void add_joint(Planner *planner, Bake *bake, uint32_t joint, Transform inverse_bind)
{
    const Node *nodes = planner->graph->nodes;
    for (uint32_t index = nodes[joint].anchor; index != NONE && planner->link_of[index] == NONE;
         index = nodes[index].parent == NONE ? NONE : nodes[nodes[index].parent].anchor)
        arrput(planner->climb, index);
    while (count_of(planner->climb) > 0) {
        const uint32_t index = arrpop(planner->climb);
        planner->link_of[index] = count_of(bake->chain);
        arrput(bake->chain, ((Link){&nodes[index], attachment_to(planner, nodes[index].parent)}));
    }
    Attachment attachment = attachment_to(planner, joint);
    attachment.offset = transform_multiply(&attachment.offset, &inverse_bind);
    arrput(bake->joints, attachment);
}

// Merges the track's times, and the end of its loop, into the clip's.
static void add_times(Bake *bake, uint32_t track_index)
{
    if (track_index == NONE)
        return;
    const Track *track = &bake->graph->tracks[track_index];
    const Track *last = bake->merged_last;
    const uint32_t count = count_of(track->times), known = count_of(bake->times);
    bake->merged_last = track;
    // Most tracks of an animation have the same times.
    if (last && last->period == track->period && last->interpolation == track->interpolation &&
        count_of(last->times) == count &&
        memcmp(last->times, track->times, bytes_of(track->times)) == 0)
        return;
    float *merged = NULL;
    arrsetcap(merged, MAX(count, known) + 2);
    arrput(merged, 0);
    for (uint32_t old = 0, new = 0; old < known || new <= count;) {
        const float next = new < count ? track->times[new] : track->period;
        const bool take_old = old < known && (new > count || bake->times[old] <= next);
        const float time = take_old ? bake->times[old] : next;
        old += take_old;
        new += !take_old;
        if (time > arrlast(merged))
            arrput(merged, time);
    }
    arrfree(bake->times);
    bake->times = merged;
    bake->jumps |= track_jumps(track);
}

static uint64_t key_count(const Bake *bake)
{
    return (uint64_t)count_of(bake->times) * (bake->jumps ? 2 : 1) + 1;
}

static uint64_t matrices_per_key(const Bake *bake)
{
    return 1 + bake->clip.joint_count + bake->clip.weight_count / WEIGHTS_PER_MATRIX;
}

static uint64_t matrices_to_work_out(const Bake *bake)
{
    return key_count(bake) * (count_of(bake->chain) + matrices_per_key(bake));
}

static Bake plan(Planner *planner, const ClipOrder *order)
{
    const Graph *graph = planner->graph;
    Bake bake = {.graph = graph, .reach = order->reach, .clip.has_rest_key = true};
    arrput(bake.times, 0);
    if (order->skin != NONE) {
        const Skin *skin = &graph->skins[order->skin];
        for (uint32_t i = 0; i < count_of(skin->joints); i++)
            add_joint(planner, &bake, skin->joints[i], skin->inverse_binds[i]);
    } else if (order->anchor != NONE) {
        add_joint(planner, &bake, order->anchor, transform_identity());
    }
    bake.clip.joint_count = count_of(bake.joints);
    bake.morphed = order->morphed == NONE ? NULL : &graph->nodes[order->morphed];
    if (bake.morphed) {
        bake.clip.weight_count = count_of(bake.morphed->weights);
        add_times(&bake, bake.morphed->tracks[PROPERTY_WEIGHTS]);
    }

    const uint64_t room = LIMIT_BAKED_MATRICES - planner->matrices;
    for (uint32_t i = 0; i < count_of(bake.chain); i++) {
        const Node *node = bake.chain[i].node;
        planner->link_of[node - graph->nodes] = NONE;
        for (int property = 0; property < PROPERTY_WEIGHTS; property++)
            if (matrices_to_work_out(&bake) <= room)
                add_times(&bake, node->tracks[property]);
    }
    if (matrices_to_work_out(&bake) > room)
        reading_fail(planner->reading, "its animation is past the limit of %d baked matrices",
                     LIMIT_BAKED_MATRICES);
    planner->matrices += matrices_to_work_out(&bake);
    reading_reserve(planner->reading, key_count(&bake) * matrices_per_key(&bake),
                    sizeof(Transform));
    reading_reserve(planner->reading, arrcap(bake.chain) + arrcap(bake.joints), sizeof(Link));
    return bake;
}

static Transform place(const Bake *bake, const Attachment *attachment)
{
    return attachment->link == NONE
               ? attachment->offset
               : transform_multiply(&bake->worlds[attachment->link], &attachment->offset);
}

static Transform local_at(const Graph *graph, const Node *node, Moment moment)
{
    Placement placement = node->placement;
    for (int property = 0; property < PROPERTY_WEIGHTS; property++)
        if (node->tracks[property] != NONE)
            track_sample(&graph->tracks[node->tracks[property]], moment, placement.of[property]);
    return placement_transform(&placement);
}

// A row of the clip, held apart from it.
typedef struct {
    Moment moment;
    Transform *joints;
    float *weights;
} Pose;

// Without a moment, the rest pose.
static Pose pose_at(Bake *bake, const Moment *moment)
{
    const Clip *clip = &bake->clip;
    const Pose pose = {moment ? *moment : (Moment){0},
                       allocate(clip->joint_count, sizeof *pose.joints),
                       allocate(clip->weight_count, sizeof *pose.weights)};
    for (uint32_t i = 0; i < count_of(bake->chain); i++) {
        const Link *link = &bake->chain[i];
        const Transform parent = place(bake, &link->parent);
        const Transform local =
            moment ? local_at(bake->graph, link->node, *moment) : link->node->local;
        bake->worlds[i] = transform_multiply(&parent, &local);
    }
    for (uint32_t i = 0; i < clip->joint_count; i++)
        pose.joints[i] = place(bake, &bake->joints[i]);

    const uint32_t track = bake->morphed ? bake->morphed->tracks[PROPERTY_WEIGHTS] : NONE;
    if (moment && track != NONE)
        track_sample(&bake->graph->tracks[track], *moment, pose.weights);
    else if (bake->morphed)
        memcpy(pose.weights, bake->morphed->weights, bytes_of(bake->morphed->weights));
    return pose;
}

static void pose_free(Pose pose)
{
    free(pose.joints);
    free(pose.weights);
}

static void add_row(Clip *clip, const Pose *pose)
{
    for (uint32_t i = 0; i < clip->joint_count; i++)
        arrput(clip->joints, pose->joints[i]);
    for (uint32_t i = 0; i < clip->weight_count; i++)
        arrput(clip->weights, pose->weights[i]);
}

static void add_key(Clip *clip, const Pose *pose)
{
    arrput(clip->times, pose->moment.time);
    add_row(clip, pose);
}

static bool joint_strays(const Transform *blend, const Transform *truth, Box reach)
{
    Transform difference;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            difference.rows[row][column] = blend->rows[row][column] - truth->rows[row][column];
    const Box error = transform_box(&difference, reach), moved = transform_box(truth, reach);
    const float rounding = 8 * FLT_EPSILON * glms_vec3_max(glms_vec3_abs(box_center(moved)));
    return fmaxf(glms_vec3_max(error.high), -glms_vec3_min(error.low)) >
           TOLERANCE * 2 * glms_vec3_max(box_extent(moved)) + rounding;
}

static bool strays(const Bake *bake, const Pose *from, const Pose *to, float share,
                   const Pose *truth)
{
    for (uint32_t i = 0; i < bake->clip.joint_count; i++) {
        const Transform blend = transform_mix(&from->joints[i], &to->joints[i], share);
        if (joint_strays(&blend, &truth->joints[i], bake->reach))
            return true;
    }
    for (uint32_t i = 0; i < bake->clip.weight_count; i++)
        if (fabsf(glm_lerp(from->weights[i], to->weights[i], share) - truth->weights[i]) >
            TOLERANCE)
            return true;
    return false;
}

static Pose pose_between(Bake *bake, const Pose *from, const Pose *to, float share)
{
    return pose_at(bake, &(Moment){glm_lerp(from->moment.time, to->moment.time, share), false});
}

// An S-shaped curve crosses the blend at the middle, so the first quarter is tried too.
static void add_keys_between(Bake *bake, const Pose *from, const Pose *to, uint32_t halvings)
{
    if (halvings == 0)
        return;
    const Pose middle = pose_between(bake, from, to, 0.5f);
    bool halve = strays(bake, from, to, 0.5f, &middle);
    if (!halve) {
        const Pose quarter = pose_between(bake, from, to, 0.25f);
        halve = strays(bake, from, to, 0.25f, &quarter);
        pose_free(quarter);
    }
    if (halve && from->moment.time < middle.moment.time && middle.moment.time < to->moment.time) {
        add_keys_between(bake, from, &middle, halvings - 1);
        add_key(&bake->clip, &middle);
        add_keys_between(bake, &middle, to, halvings - 1);
    }
    pose_free(middle);
}

static void bake_one(void *bakes, uint32_t index)
{
    Bake *bake = (Bake *)bakes + index;
    Clip *clip = &bake->clip;
    bake->worlds = allocate(count_of(bake->chain), sizeof *bake->worlds);
    Pose last = pose_at(bake, &(Moment){0, false});
    add_key(clip, &last);
    for (uint32_t i = 1; i < count_of(bake->times); i++) {
        const Pose arriving = pose_at(bake, &(Moment){bake->times[i], true});
        add_keys_between(bake, &last, &arriving, bake->halvings);
        add_key(clip, &arriving);
        pose_free(last);
        last = arriving;
        if (bake->jumps) {
            last = pose_at(bake, &(Moment){bake->times[i], false});
            if (strays(bake, &arriving, &arriving, 0, &last))
                add_key(clip, &last);
            pose_free(arriving);
        }
    }
    pose_free(last);
    const Pose rest = pose_at(bake, NULL);
    add_row(clip, &rest);
    pose_free(rest);
    free(bake->worlds);
}

static bool clip_is_finite(const Clip *clip)
{
    bool finite = true;
    for (size_t i = 0; i < arrlenu(clip->joints); i++)
        finite &= transform_is_finite(&clip->joints[i]);
    for (size_t i = 0; i < arrlenu(clip->weights); i++)
        finite &= isfinite(clip->weights[i]) != 0;
    return finite;
}

bool bake_clips(const Graph *graph, const ClipOrder *orders, Reading *reading)
{
    Planner planner = {graph, indices_unset(count_of(graph->nodes)), .reading = reading};
    Bake *bakes = NULL;
    for (uint32_t i = 0; i < count_of(orders) && !reading->failed; i++)
        arrput(bakes, plan(&planner, &orders[i]));
    free(planner.link_of);
    arrfree(planner.climb);

    uint32_t halvings = MOST_HALVINGS;
    while (halvings > 0 && planner.matrices << halvings > MATRICES_FOR_HALVING)
        halvings--;
    for (uint32_t i = 0; i < count_of(bakes); i++)
        bakes[i].halvings = halvings;
    if (!reading->failed)
        parallel_for_showing("baking animation", count_of(bakes), bake_one, bakes);

    for (uint32_t i = 0; i < count_of(bakes); i++) {
        const ClipOrder *order = &orders[i];
        if (!clip_is_finite(&bakes[i].clip))
            reading_fail(reading, "%s %u: its animated transform is not finite",
                         order->skin != NONE ? "skin" : "node",
                         order->skin != NONE ? order->skin : MIN(order->anchor, order->morphed));
        arrput(reading->scene.clips, bakes[i].clip);
        arrfree(bakes[i].chain);
        arrfree(bakes[i].joints);
        arrfree(bakes[i].times);
    }
    arrfree(bakes);
    return !reading->failed;
}
