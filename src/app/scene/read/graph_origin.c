// Medians are used, so that a sky dome or a stray marker at zero changes nothing.
#include "app/scene/read/graph_origin.h"

static const double FAR = 4096; // nearer than this, a float's steps are under half a millimetre
static const double FAR_IN_SIZES = 16;

enum { MOST_SAMPLES = 1024 };

static int compare_doubles(const void *first, const void *second)
{
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static double median(const double *values, uint32_t count)
{
    double sorted[MOST_SAMPLES];
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = isfinite(values[i]) ? values[i] : 0;
    qsort(sorted, count, sizeof *sorted, compare_doubles);
    return sorted[count / 2];
}

// From a cube of side 2 about zero to where the node shows the box of its first mesh.
static PreciseTransform place_box(const Graph *graph, const Node *node, const Mesh *mesh, Box box)
{
    Transform inner = transform_upright(box_center(box), 0, box_extent(box));
    if (mesh->skin) {
        const Skin *skin = &graph->skins[node->skin];
        inner = transform_multiply(&skin->inverse_binds[mesh->skin[0].joint], &inner);
        node = &graph->nodes[skin->joints[mesh->skin[0].joint]];
    } else if (node->instances) {
        const Transform instance = graph->instance_at(node->instances, 0);
        inner = transform_multiply(&instance, &inner);
    }
    const PreciseTransform precise = precise_from(&inner);
    return precise_multiply(&node->world, &precise);
}

void graph_find_origin(const Graph *graph, const Mesh *meshes, const Box *mesh_boxes,
                       double origin[3])
{
    uint32_t showing = 0, seen = 0, count = 0;
    for (uint32_t i = 0; i < count_of(graph->nodes); i++)
        showing += graph->nodes[i].part_count > 0;
    double centers[3][MOST_SAMPLES], sizes[MOST_SAMPLES] = {0};
    for (uint32_t i = 0; i < count_of(graph->nodes); i++) {
        const Node *node = &graph->nodes[i];
        if (node->part_count == 0 || seen++ % (1 + showing / MOST_SAMPLES) != 0)
            continue;
        const uint32_t mesh = graph->parts[node->first_part].mesh;
        const PreciseTransform box = place_box(graph, node, &meshes[mesh], mesh_boxes[mesh]);
        for (int axis = 0; axis < 3; axis++) {
            const double *row = box.rows[axis];
            centers[axis][count] = row[3];
            sizes[count] = fmax(sizes[count], fabs(row[0]) + fabs(row[1]) + fabs(row[2]));
        }
        count++;
    }
    if (count == 0)
        return;

    double middle[3], distance = 0;
    for (int axis = 0; axis < 3; axis++) {
        middle[axis] = round(median(centers[axis], count));
        distance = fmax(distance, fabs(middle[axis]));
        for (uint32_t i = 0; i < count; i++)
            sizes[i] = fmax(sizes[i], fabs(centers[axis][i] - middle[axis]));
    }
    for (int axis = 0; axis < 3; axis++)
        if (distance > FAR && distance > FAR_IN_SIZES * median(sizes, count))
            origin[axis] = middle[axis];
}
