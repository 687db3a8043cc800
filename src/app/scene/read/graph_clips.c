#include "app/scene/read/graph_clips.h"

#include <string.h>

// Loose, and only there to refuse a file.
struct NodeLimits {
    uint32_t depth;
    float distance, scale;
};

static void play_weights(Graph *graph, const Channel *channel, Reading *reading)
{
    Track *weights = graph->nodes[channel->node].weights;
    const uint32_t targets = count_of(weights), width = channel->track.stride;
    const uint32_t first = channel->weight == NONE ? 0 : channel->weight;
    if (targets == 0)
        return;
    if (channel->weight == NONE ? width != targets : width != 1 || first >= targets) {
        reading_fail(reading, "node %u: its animation has %u weights for %u morph targets",
                     channel->node, first + width, targets);
        return;
    }
    for (uint32_t i = 0; i < width; i++) {
        Track track = channel->track;
        track.values += i;
        track.rest[0] = weights[first + i].rest[0];
        weights[first + i] = track;
    }
}

ClipMaker clip_maker_start(Graph *graph, Reading *reading)
{
    reading->scene.animation.has_rest_pose = true;
    for (uint32_t i = 0; i < count_of(graph->channels); i++)
        if (graph->channels[i].property == PROPERTY_WEIGHTS)
            play_weights(graph, &graph->channels[i], reading);
    return (ClipMaker){.graph = graph,
                       .reading = reading,
                       .animated_nodes = indices_unset(count_of(graph->nodes)),
                       .clip_of_skin = indices_unset(count_of(graph->skins)),
                       .clip_of_node = indices_unset(3 * arrlenu(graph->nodes))};
}

void clip_maker_free(ClipMaker *maker)
{
    free(maker->animated_nodes);
    arrfree(maker->limits);
    free(maker->clip_of_skin);
    free(maker->clip_of_node);
}

// Infinite if the sum of the squares of four such numbers would be.
static float largest_value(const Animation *animation, const Track *track)
{
    const TrackRange range = track_whole_range(animation->keys, track);
    float largest = 0;
    for (int i = 0; i < 4; i++)
        largest = fmaxf(largest, fmaxf(-range.low[i], range.high[i]));
    return largest < 1e18f ? largest : INFINITY;
}

static NodeLimits limits_below(const ClipMaker *maker, uint32_t node, const Transform *offset)
{
    const NodeLimits above = node == NO_NODE ? (NodeLimits){.scale = 1} : maker->limits[node];
    const float step =
        fabsf(offset->rows[0][3]) + fabsf(offset->rows[1][3]) + fabsf(offset->rows[2][3]);
    return (NodeLimits){above.depth, above.distance + above.scale * step,
                        above.scale * transform_largest_scale(offset)};
}

static bool is_finite(NodeLimits limits)
{
    return isfinite(limits.distance) && isfinite(limits.scale);
}

// Where `local` is, in the space of the node `index`, which may be NONE. Its anchor must be added.
static Joint attach(const ClipMaker *maker, uint32_t index, const PreciseTransform *local)
{
    const double *origin = maker->reading->scene.origin;
    if (index == NONE)
        return (Joint){NO_NODE, precise_rounded(local, origin)};
    const Node *node = &maker->graph->nodes[index];
    const PreciseTransform above =
        node->anchor == NONE ? node->world : precise_from(&node->from_anchor);
    const PreciseTransform offset = precise_multiply(&above, local);
    if (node->anchor == NONE)
        return (Joint){NO_NODE, precise_rounded(&offset, origin)};
    return (Joint){maker->animated_nodes[node->anchor], precise_rounded(&offset, NULL)};
}

static void add_node(ClipMaker *maker, uint32_t index)
{
    const Node *node = &maker->graph->nodes[index];
    Animation *animation = &maker->reading->scene.animation;
    AnimatedNode added = {0};
    for (int part = 0; part < PLACEMENT_PARTS; part++) {
        const uint32_t channel = node->channels[part];
        added.tracks[part] = channel == NONE ? (Track){.width = placement_width(part)}
                                             : maker->graph->channels[channel].track;
        memcpy(added.tracks[part].rest, node->placement.of[part], sizeof added.tracks[part].rest);
    }
    // A translation that never changes joins the offset, while it is still precise.
    PreciseTransform fixed = node_empty().local;
    for (int axis = 0; axis < 3 && node->channels[PLACEMENT_TRANSLATION] == NONE; axis++) {
        fixed.rows[axis][3] = node->local.rows[axis][3];
        added.tracks[PLACEMENT_TRANSLATION].rest[axis] = 0;
    }
    const Joint above = attach(maker, node->parent, &fixed);
    added.parent = above.node;
    added.offset = above.offset;
    maker->animated_nodes[index] = animation_add_node(animation, added);

    NodeLimits limits = limits_below(maker, added.parent, &added.offset);
    limits.depth++;
    limits.distance +=
        limits.scale * largest_value(animation, &added.tracks[PLACEMENT_TRANSLATION]);
    limits.scale *= largest_value(animation, &added.tracks[PLACEMENT_SCALE]);
    arrput(maker->limits, limits);
    if (!is_finite(limits) || isinf(largest_value(animation, &added.tracks[PLACEMENT_ROTATION])))
        reading_fail(maker->reading, "node %u: its animated transform is not finite", index);
    if (limits.depth > LIMIT_ANIMATED_DEPTH)
        reading_fail(maker->reading, "animated nodes nest past the limit of %d",
                     LIMIT_ANIMATED_DEPTH);
    reading_reserve(maker->reading, 1, sizeof added);
}

static Joint make_joint(ClipMaker *maker, uint32_t index, const Transform *inverse_bind)
{
    const Node *nodes = maker->graph->nodes;
    uint32_t *missing = NULL;
    for (uint32_t at = nodes[index].anchor; at != NONE && maker->animated_nodes[at] == NONE;
         at = nodes[at].parent == NONE ? NONE : nodes[nodes[at].parent].anchor)
        arrput(missing, at);
    while (count_of(missing) > 0 && !maker->reading->failed)
        add_node(maker, arrpop(missing));
    arrfree(missing);

    const PreciseTransform local = precise_from(inverse_bind);
    const Joint joint = attach(maker, index, &local);
    const NodeLimits limits = limits_below(maker, joint.node, &joint.offset);
    if (!is_finite(limits) || !transform_is_finite(&joint.offset))
        reading_fail(maker->reading, "node %u: its animated transform is not finite", index);
    maker->joint_steps += limits.depth;
    if (maker->joint_steps > LIMIT_JOINT_STEPS)
        reading_fail(maker->reading,
                     "its joints have too many animated ancestors: the limit is %d in all",
                     LIMIT_JOINT_STEPS);
    return joint;
}

static Clip make_clip(ClipMaker *maker, const Node *node, const Mesh *mesh)
{
    Joint *joints = NULL;
    if (mesh->skin) {
        const Skin *skin = &maker->graph->skins[node->skin];
        for (uint32_t i = 0; i < count_of(skin->joints) && !maker->reading->failed; i++)
            arrput(joints, make_joint(maker, skin->joints[i], &skin->inverse_binds[i]));
    } else if (node->anchor != NONE) {
        const Transform identity = transform_identity();
        arrput(joints, make_joint(maker, node->anchor, &identity));
    }
    const uint32_t weight_count = mesh->target_count > 0 ? count_of(node->weights) : 0;
    for (uint32_t i = 0; i < weight_count; i++)
        if (isinf(largest_value(&maker->reading->scene.animation, &node->weights[i])))
            reading_fail(maker->reading, "node %u: a morph weight is too large",
                         (uint32_t)(node - maker->graph->nodes));
    reading_reserve(maker->reading, 1, bytes_of(joints) + weight_count * sizeof(Track));
    const Clip clip = animation_add_clip(&maker->reading->scene.animation, joints, count_of(joints),
                                         node->weights, weight_count);
    arrfree(joints);
    return clip;
}

uint32_t clip_maker_clip(ClipMaker *maker, uint32_t index, const Mesh *mesh)
{
    const Node *node = &maker->graph->nodes[index];
    uint32_t *clip;
    if (mesh->target_count > 0)
        clip = &maker->clip_of_node[3 * (size_t)index + 1 + (mesh->skin != NULL)];
    else if (mesh->skin)
        clip = &maker->clip_of_skin[node->skin];
    else
        clip = &maker->clip_of_node[3 * (size_t)node->anchor];
    if (*clip == NONE) {
        const Clip made = make_clip(maker, node, mesh);
        *clip = count_of(maker->reading->scene.clips);
        arrput(maker->reading->scene.clips, made);
    }
    return *clip;
}
