#include "app/scene/read/graph_cameras.h"

#include <string.h>

static uint32_t copy_floats(Animation *to, uint32_t first, size_t count, Reading *reading)
{
    const uint32_t start = count_of(to->keys);
    if (reading_reserve(reading, count, sizeof(float)))
        memcpy(arraddnptr(to->keys, count), reading->scene.animation.keys + first,
               count * sizeof(float));
    return start;
}

static Track copy_track(CameraPath *path, Track track, Reading *reading)
{
    const size_t floats = (size_t)track_element_count(&track) * track.stride;
    track.times = copy_floats(&path->animation, track.times, track.count, reading);
    track.values = copy_floats(&path->animation, track.values, floats, reading);
    path->duration = fmax(path->duration, (double)track.period);
    return track;
}

// Takes the translation out into the path's origin, while it is still precise.
static Transform start_at(CameraPath *path, const PreciseTransform *world, const Reading *reading)
{
    double place[3];
    for (int axis = 0; axis < 3; axis++) {
        place[axis] = world->rows[axis][3];
        path->origin[axis] = place[axis] - reading->scene.origin[axis];
    }
    return precise_rounded(world, place);
}

// Its animated ancestors must have been added.
static void add_node(CameraPath *path, const Graph *graph, const Node *node, Reading *reading)
{
    AnimatedNode added = {.parent = NO_NODE};
    for (int part = 0; part < PLACEMENT_PARTS; part++) {
        const uint32_t channel = node->channels[part];
        added.tracks[part] = channel == NONE
                                 ? (Track){.width = placement_width(part)}
                                 : copy_track(path, graph->channels[channel].track, reading);
        memcpy(added.tracks[part].rest, node->placement.of[part], sizeof added.tracks[part].rest);
    }
    if (path->animation.nodes) {
        added.parent = count_of(path->animation.nodes) - 1;
        added.offset = graph->nodes[node->parent].from_anchor;
    } else {
        PreciseTransform above = node_empty().local;
        for (int axis = 0; axis < 3 && node->channels[PLACEMENT_TRANSLATION] == NONE; axis++) {
            above.rows[axis][3] = node->local.rows[axis][3];
            added.tracks[PLACEMENT_TRANSLATION].rest[axis] = 0;
        }
        if (node->parent != NONE)
            above = precise_multiply(&graph->nodes[node->parent].world, &above);
        added.offset = start_at(path, &above, reading);
    }
    reading_reserve(reading, 1, sizeof added);
    animation_add_node(&path->animation, added);
}

static void add_path(const Graph *graph, const NodeCamera *camera, Reading *reading)
{
    Scene *scene = &reading->scene;
    const Node *nodes = graph->nodes, *node = &nodes[camera->node];
    CameraPath path = {.camera = count_of(scene->cameras) - 1, .rest = arrlast(scene->cameras)};
    uint32_t *anchors = NULL;
    for (uint32_t at = node->anchor; at != NONE;
         at = nodes[at].parent == NONE ? NONE : nodes[nodes[at].parent].anchor)
        arrput(anchors, at);
    if (count_of(anchors) > LIMIT_ANIMATED_DEPTH)
        reading_fail(reading, "animated nodes nest past the limit of %d", LIMIT_ANIMATED_DEPTH);
    while (count_of(anchors) > 0 && !reading->failed)
        add_node(&path, graph, &nodes[arrpop(anchors)], reading);
    arrfree(anchors);

    const Joint joint = node->anchor == NONE
                            ? (Joint){NO_NODE, start_at(&path, &node->world, reading)}
                            : (Joint){count_of(path.animation.nodes) - 1, node->from_anchor};
    arrput(path.animation.joints, joint);
    if (camera->zoom != NONE)
        path.zoom = copy_track(&path, graph->channels[camera->zoom].track, reading);
    arrput(scene->paths, path);
}

static bool sees(const Camera *lens)
{
    return lens->far > lens->near &&
           (lens->fov == 0 ? lens->half_height > 0 && lens->near >= 0 && isfinite(lens->far)
                           : lens->fov > 0 && lens->fov < GLM_PIf && lens->near > 0);
}

void graph_add_cameras(const Graph *graph, Reading *reading)
{
    for (uint32_t i = 0; i < count_of(graph->cameras) && !reading->failed; i++) {
        const NodeCamera *source = &graph->cameras[i];
        const Node *node = &graph->nodes[source->node];
        const Transform world = precise_rounded(&node->world, reading->scene.origin);
        Camera camera = source->lens;
        if (!sees(&camera) || !camera_place(&camera, &world)) {
            reading_warn(reading, format_text("node %u: its camera sees nothing and is ignored",
                                              source->node));
            continue;
        }
        arrput(reading->scene.cameras, camera);
        if (node->anchor != NONE || source->zoom != NONE)
            add_path(graph, source, reading);
    }
}
