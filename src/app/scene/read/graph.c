#include "app/scene/read/graph.h"

#include <string.h>

Node node_empty(void)
{
    return (Node){.parent = NONE,
                  .local = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}},
                  .placement = PLACEMENT_NEUTRAL,
                  .channels = {NONE, NONE, NONE},
                  .skin = NONE,
                  .instance_count = 1};
}

void node_decompose(Node *node)
{
    const Transform local = precise_rounded(&node->local, NULL);
    mat3s axes;
    for (int axis = 0; axis < 3; axis++) {
        const vec3s column = v3(local.rows[0][axis], local.rows[1][axis], local.rows[2][axis]);
        const float scale = glms_vec3_norm(column) * (transform_mirrors(&local) ? -1.0f : 1.0f);
        axes.col[axis] =
            scale != 0 ? glms_vec3_divs(column, scale) : v3(axis == 0, axis == 1, axis == 2);
        node->placement.of[PLACEMENT_SCALE][axis] = scale;
        node->placement.of[PLACEMENT_TRANSLATION][axis] = local.rows[axis][3];
    }
    const versors rotation = glms_mat3_quat(axes);
    memcpy(node->placement.of[PLACEMENT_ROTATION], rotation.raw, sizeof rotation.raw);
}

void graph_free(Graph *graph)
{
    for (uint32_t i = 0; i < count_of(graph->nodes); i++)
        arrfree(graph->nodes[i].weights);
    for (uint32_t i = 0; i < count_of(graph->skins); i++) {
        arrfree(graph->skins[i].joints);
        arrfree(graph->skins[i].inverse_binds);
    }
    arrfree(graph->nodes);
    arrfree(graph->parts);
    arrfree(graph->skins);
    arrfree(graph->channels);
    arrfree(graph->cameras);
    arrfree(graph->lights);
    arrfree(graph->order);
}

// An animated node rests at its placement, which has no shear.
static void become_anchor(Node *node, uint32_t index)
{
    const Transform placed = placement_transform(&node->placement);
    for (int i = 0; i < 9; i++)
        node->local.rows[i / 3][i % 3] = (double)placed.rows[i / 3][i % 3];
    node->anchor = index;
    node->from_anchor = transform_identity();
}

static void link_node(Graph *graph, uint32_t index)
{
    Node *node = &graph->nodes[index];
    const Node *parent = node->parent == NONE ? NULL : &graph->nodes[node->parent];
    node->anchor = parent ? parent->anchor : NONE;
    if (node->anchor != NONE) {
        const Transform local = precise_rounded(&node->local, NULL);
        node->from_anchor = transform_multiply(&parent->from_anchor, &local);
    }
    for (int part = 0; part < PLACEMENT_PARTS; part++)
        if (node->channels[part] != NONE)
            become_anchor(node, index);
    node->world = parent ? precise_multiply(&parent->world, &node->local) : node->local;
    arrput(graph->order, index);
}

bool graph_link(Graph *graph, Reading *reading)
{
    enum { UNSEEN = 0, CLIMBING = -1 };
    int32_t *depths = allocate(count_of(graph->nodes), sizeof *depths);
    uint32_t *climb = NULL;
    for (uint32_t start = 0; start < count_of(graph->nodes) && !reading->failed; start++) {
        // Up to a node that is done, then down again: no recursion, and each node once.
        uint32_t top = start;
        for (; top != NONE && depths[top] == UNSEEN; top = graph->nodes[top].parent) {
            depths[top] = CLIMBING;
            arrput(climb, top);
        }
        int32_t depth = top == NONE ? 0 : depths[top];
        if (depth == CLIMBING)
            reading_fail(reading, "node %u is its own ancestor: the nodes form a cycle", top);
        while (count_of(climb) > 0 && !reading->failed) {
            const uint32_t index = arrpop(climb);
            depths[index] = ++depth;
            link_node(graph, index);
            if (depth > LIMIT_NODE_DEPTH)
                reading_fail(reading, "nodes nest past the limit of %d", LIMIT_NODE_DEPTH);
            const Transform world = precise_rounded(&graph->nodes[index].world, NULL);
            if (!transform_is_finite(&world))
                reading_fail(reading, "node %u: its transform is not finite", index);
        }
    }
    arrfree(climb);
    free(depths);
    return !reading->failed;
}

float *graph_add_keys(Reading *reading, uint64_t count, uint32_t *first)
{
    float **keys = &reading->scene.animation.keys;
    *first = count_of(*keys);
    if (*first + count > LIMIT_KEY_VALUES)
        reading_fail(reading, "its animation is past the limit of %d values", LIMIT_KEY_VALUES);
    return reading_reserve(reading, count, sizeof(float)) && count > 0 ? arraddnptr(*keys, count)
                                                                       : NULL;
}

static bool keys_are_sound(const float *keys, const Track *track)
{
    bool sound = track->count > 0;
    for (uint32_t i = 0; i < track->count; i++) {
        const float *time = &keys[track->times + i];
        sound &= isfinite(*time) && (i == 0 || time[0] >= time[-1]);
    }
    for (size_t i = 0; i < (size_t)track_element_count(track) * track->stride; i++)
        sound &= isfinite(keys[track->values + i]) != 0;
    return sound;
}

bool graph_add_channel(Graph *graph, Channel channel, Reading *reading)
{
    // Channels may share their keys, so the file's size does not bound the work.
    graph->keys += (uint64_t)channel.track.count * (channel.track.stride / channel.track.width);
    if (graph->keys > LIMIT_KEYS)
        reading_fail(reading, "its animation is past the limit of %d keys", LIMIT_KEYS);
    if (reading->failed || !keys_are_sound(reading->scene.animation.keys, &channel.track))
        return false;
    if (channel.property < PLACEMENT_PARTS)
        graph->nodes[channel.node].channels[channel.property] = count_of(graph->channels);
    arrput(graph->channels, channel);
    return true;
}

void graph_close_animation(Graph *graph, uint32_t first_channel, float period,
                           const Reading *reading)
{
    for (uint32_t i = first_channel; i < count_of(graph->channels); i++) {
        const Track *track = &graph->channels[i].track;
        period = fmaxf(period, reading->scene.animation.keys[track->times + track->count - 1]);
    }
    for (uint32_t i = first_channel; i < count_of(graph->channels); i++)
        graph->channels[i].track.period = period;
}

bool *graph_choose_animations(const Graph *graph, uint32_t *const *targets, uint32_t count,
                              Reading *reading)
{
    bool *plays = allocate(count, sizeof *plays);
    const uint32_t wanted = reading->options.animation;
    if (wanted > count)
        reading_fail(reading, "there is no animation %u: the file has %u", wanted, count);
    else if (wanted > 0)
        plays[wanted - 1] = true;

    // Two that move the same node are alternatives, and the earlier one wins.
    bool *taken = allocate(count_of(graph->nodes), sizeof *taken);
    for (uint32_t animation = 0; animation < count && wanted == 0; animation++) {
        const uint32_t *nodes = targets[animation];
        plays[animation] = true;
        for (uint32_t i = 0; i < count_of(nodes); i++)
            plays[animation] &= !taken[nodes[i]];
        for (uint32_t i = 0; i < count_of(nodes); i++)
            taken[nodes[i]] |= plays[animation];
    }
    free(taken);
    return plays;
}
