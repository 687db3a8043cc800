#include "app/scene/read/graph.h"

#include <float.h>

Node node_empty(void)
{
    return (Node){.parent = NONE,
                  .local = transform_identity(),
                  .placement = PLACEMENT_NEUTRAL,
                  .tracks = {NONE, NONE, NONE, NONE},
                  .skin = NONE,
                  .instance_count = 1};
}

// Without cglm's 4x4 steps and square root: this runs for each of millions of
// instances. The rotation need not be of unit length, and a zero one turns nothing.
Transform placement_transform(const Placement *placement)
{
    const float *t = placement->of[PROPERTY_TRANSLATION], *s = placement->of[PROPERTY_SCALE];
    const float *rotation = placement->of[PROPERTY_ROTATION];
    const float x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    const float length_squared = x * x + y * y + z * z + w * w;
    const float k = length_squared < FLT_MIN ? 0 : 2 / length_squared;
    return (Transform){{
        {s[0] * (1 - k * (y * y + z * z)), s[1] * (k * (x * y - z * w)),
         s[2] * (k * (x * z + y * w)), t[0]},
        {s[0] * (k * (x * y + z * w)), s[1] * (1 - k * (x * x + z * z)),
         s[2] * (k * (y * z - x * w)), t[1]},
        {s[0] * (k * (x * z - y * w)), s[1] * (k * (y * z + x * w)),
         s[2] * (1 - k * (x * x + y * y)), t[2]},
    }};
}

void graph_free(Graph *graph)
{
    for (uint32_t i = 0; i < count_of(graph->nodes); i++)
        arrfree(graph->nodes[i].weights);
    for (uint32_t i = 0; i < count_of(graph->skins); i++) {
        arrfree(graph->skins[i].joints);
        arrfree(graph->skins[i].inverse_binds);
    }
    for (uint32_t i = 0; i < count_of(graph->tracks); i++) {
        arrfree(graph->tracks[i].times);
        arrfree(graph->tracks[i].values);
    }
    arrfree(graph->nodes);
    arrfree(graph->parts);
    arrfree(graph->skins);
    arrfree(graph->tracks);
    arrfree(graph->order);
}

static void link_node(Graph *graph, uint32_t index)
{
    Node *node = &graph->nodes[index];
    node->world = node->from_anchor = node->local;
    node->anchor = NONE;
    if (node->parent != NONE) {
        const Node *parent = &graph->nodes[node->parent];
        node->world = transform_multiply(&parent->world, &node->local);
        node->from_anchor = transform_multiply(&parent->from_anchor, &node->local);
        node->anchor = parent->anchor;
    }
    for (int property = 0; property < PROPERTY_WEIGHTS; property++) {
        if (node->tracks[property] != NONE) {
            node->anchor = index;
            node->from_anchor = transform_identity();
        }
    }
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
            if (!transform_is_finite(&graph->nodes[index].world))
                reading_fail(reading, "node %u: its transform is not finite", index);
        }
    }
    arrfree(climb);
    free(depths);
    return !reading->failed;
}

// Not finite if `v` is zero. The division keeps a tiny scale from counting as zero.
static vec3s direction_of(vec3s v)
{
    const vec3s scaled = glms_vec3_divs(v, glms_vec3_max(glms_vec3_abs(v)));
    return glms_vec3_divs(scaled, glms_vec3_norm(scaled));
}

void graph_add_camera(const Graph *graph, uint32_t node, Camera lens, Reading *reading)
{
    const Transform *world = &graph->nodes[node].world;
    lens.eye = transform_point(world, v3(0, 0, 0));
    lens.forward = direction_of(transform_direction(world, v3(0, 0, -1)));
    const vec3s up = direction_of(transform_direction(world, v3(0, 1, 0)));
    lens.up = direction_of(glms_vec3_cross(glms_vec3_cross(lens.forward, up), lens.forward));

    const bool sees = lens.fov == 0 ? lens.half_height > 0 && lens.near >= 0 && isfinite(lens.far)
                                    : lens.fov > 0 && lens.fov < GLM_PIf && lens.near > 0;
    if (sees && lens.far > lens.near && isfinite(glms_vec3_norm2(lens.up)))
        arrput(reading->scene.cameras, lens);
    else
        reading_warn(reading, format_text("node %u: its camera sees nothing and is ignored", node));
}

void graph_close_animation(Graph *graph, uint32_t first_track)
{
    float period = 0;
    for (uint32_t i = first_track; i < count_of(graph->tracks); i++)
        if (count_of(graph->tracks[i].times) > 0)
            period = fmaxf(period, arrlast(graph->tracks[i].times));
    for (uint32_t i = first_track; i < count_of(graph->tracks); i++)
        graph->tracks[i].period = period;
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
