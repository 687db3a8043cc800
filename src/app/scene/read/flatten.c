// From nodes to objects: one for each part of each instance, with a mover if it is animated.
#include <stdatomic.h>

#include "app/scene/read/graph_cameras.h"
#include "app/scene/read/graph_clips.h"
#include "app/scene/read/graph_lights.h"
#include "app/scene/read/graph_origin.h"
#include "base/parallel.h"

typedef struct {
    const Graph *graph;
    Reading *reading;
    Box *mesh_boxes;
    ClipMaker clips;
} Flattening;

// The objects of one part of one node.
typedef struct {
    const Graph *graph;
    const Node *node;
    Part part;
    Transform base;
    float mesh_reach; // its largest coordinate, unsigned
    Object *objects;
    atomic_uint first_bad_instance;
} Run;

static Transform with_instance(const Run *run, const Transform *base, uint32_t index)
{
    if (!run->node->instances)
        return *base;
    const Transform instance = run->graph->instance_at(run->node->instances, index);
    return transform_multiply(base, &instance);
}

static bool keeps_finite(const Transform *transform, float mesh_reach)
{
    bool finite = true;
    for (int i = 0; i < 3; i++) {
        const float *row = transform->rows[i];
        finite &=
            (fabsf(row[0]) + fabsf(row[1]) + fabsf(row[2])) * mesh_reach + fabsf(row[3]) < INFINITY;
    }
    return finite;
}

static void place_instances(void *context, uint32_t first, uint32_t end)
{
    Run *run = context;
    for (uint32_t i = first; i < end; i++) {
        const Transform transform = with_instance(run, &run->base, i);
        run->objects[i] = (Object){transform, run->part.mesh, run->part.material, false};
        if (!keeps_finite(&transform, run->mesh_reach)) {
            uint32_t seen = run->first_bad_instance;
            while (i < seen && !atomic_compare_exchange_weak(&run->first_bad_instance, &seen, i)) {
            }
            return;
        }
    }
}

static void measure_mesh(void *context, uint32_t index)
{
    const Flattening *flattening = context;
    flattening->mesh_boxes[index] = mesh_box(&flattening->reading->scene.meshes[index]);
}

static void add_movers(Flattening *flattening, const Run *run, uint32_t node_index)
{
    Scene *scene = &flattening->reading->scene;
    const Mesh *mesh = &scene->meshes[run->part.mesh];
    const Node *node = run->node;
    if ((node->anchor == NONE && !mesh_deforms(mesh)) ||
        !reading_reserve(flattening->reading, node->instance_count, sizeof(Mover)))
        return;
    const uint32_t clip = clip_maker_clip(&flattening->clips, node_index, mesh);
    for (uint32_t i = 0; i < node->instance_count; i++) {
        const Mover mover = {.outer = transform_identity(),
                             .inner = mesh->skin || node->anchor == NONE
                                          ? transform_identity()
                                          : with_instance(run, &node->from_anchor, i),
                             .object = (uint32_t)(run->objects - scene->objects) + i,
                             .clip = clip};
        if (!transform_is_finite(&mover.inner))
            reading_fail(flattening->reading, "node %u: its transform is not finite", node_index);
        arrput(scene->movers, mover);
    }
}

static void add_objects(Flattening *flattening, uint32_t node_index, Part part)
{
    Scene *scene = &flattening->reading->scene;
    const Node *node = &flattening->graph->nodes[node_index];
    const Box box = flattening->mesh_boxes[part.mesh];
    arrput(scene->names.runs, ((NamedRun){count_of(scene->objects), node->name, part.mesh_name}));
    // A skin's joints are in world space, and the node's own transform does not count.
    Run run = {.graph = flattening->graph,
               .node = node,
               .part = part,
               .base = scene->meshes[part.mesh].skin ? transform_identity()
                                                     : precise_rounded(&node->world, scene->origin),
               .mesh_reach = fmaxf(glms_vec3_max(box.high), -glms_vec3_min(box.low)),
               .objects = arraddnptr(scene->objects, node->instance_count),
               .first_bad_instance = NONE};
    parallel_slices(node->instance_count, place_instances, &run);
    if (run.first_bad_instance == NONE)
        add_movers(flattening, &run, node_index);
    else if (node->instances)
        reading_fail(flattening->reading, "node %u: the place of instance %u is not finite",
                     node_index, (uint32_t)run.first_bad_instance);
    else
        reading_fail(flattening->reading, "node %u: the place of its vertices is not finite",
                     node_index);
}

// The skins' joints must cover those that the vertices name.
static bool check_joints(const Graph *graph, Reading *reading)
{
    const Mesh *meshes = reading->scene.meshes;
    uint32_t *needed = allocate(count_of(meshes), sizeof *needed);
    for (uint32_t mesh = 0; mesh < count_of(meshes); mesh++)
        for (uint32_t i = 0; i < count_of(meshes[mesh].skin); i++)
            needed[mesh] = MAX(needed[mesh], meshes[mesh].skin[i].joint + 1);

    for (uint32_t index = 0; index < count_of(graph->nodes); index++) {
        const Node *node = &graph->nodes[index];
        for (uint32_t i = 0; i < node->part_count && node->skin != NONE; i++) {
            const uint32_t need = needed[graph->parts[node->first_part + i].mesh];
            const uint32_t count = count_of(graph->skins[node->skin].joints);
            if (need > count)
                reading_fail(reading, "node %u: joint %u is out of range: its skin has %u", index,
                             need - 1, count);
        }
    }
    free(needed);
    return !reading->failed;
}

// Stops counting once past the limit, so it cannot overflow.
static uint64_t object_count(const Graph *graph)
{
    uint64_t total = 0;
    for (uint32_t i = 0; i < count_of(graph->nodes) && total <= LIMIT_OBJECTS; i++)
        total += (uint64_t)graph->nodes[i].part_count * graph->nodes[i].instance_count;
    return total;
}

bool graph_check(const Graph *graph, Reading *reading)
{
    return reading_check_objects(reading, object_count(graph));
}

bool graph_flatten(Graph *graph, Reading *reading)
{
    if (!check_joints(graph, reading))
        return false;
    arrsetcap(reading->scene.objects, object_count(graph));

    Flattening flattening = {.graph = graph,
                             .reading = reading,
                             .mesh_boxes = allocate(count_of(reading->scene.meshes), sizeof(Box))};
    parallel_for(count_of(reading->scene.meshes), measure_mesh, &flattening);
    graph_find_origin(graph, reading->scene.meshes, flattening.mesh_boxes, reading->scene.origin);
    graph_add_cameras(graph, reading);

    flattening.clips = clip_maker_start(graph, reading);
    for (uint32_t index = 0; index < count_of(graph->nodes); index++) {
        const Node *node = &graph->nodes[index];
        for (uint32_t i = 0; i < node->part_count && !reading->failed; i++)
            add_objects(&flattening, index, graph->parts[node->first_part + i]);
    }
    if (!reading->failed)
        graph_add_lights(graph, &flattening.clips, reading);
    free(flattening.mesh_boxes);
    clip_maker_free(&flattening.clips);
    return !reading->failed;
}
