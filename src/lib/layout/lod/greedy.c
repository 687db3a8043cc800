// meshoptimizer sees only positions, and never moves a point where three charts or sheets meet.
// This slower collapser may move any point, and weighs paint: always the cheapest move first.
#include "lib/layout/lod/greedy.h"

#define PATIENCE 1.4f // a changed point is appraised again before costs grow by this factor

// A tournament: entry `size + i` is point i, and each entry below is the cheaper of two.
typedef struct {
    float *costs;
    uint32_t *winners;
    uint32_t size;
} Queue;

static void set_cost(Queue *queue, uint32_t point, float cost)
{
    queue->costs[point] = cost;
    for (size_t entry = ((size_t)queue->size + point) / 2; entry > 0; entry /= 2) {
        const uint32_t a = queue->winners[2 * entry], b = queue->winners[2 * entry + 1];
        queue->winners[entry] = queue->costs[b] < queue->costs[a] ? b : a;
    }
}

static Queue make_queue(uint32_t size)
{
    Queue queue = {allocate(size, sizeof(float)), allocate(size, 2 * sizeof(uint32_t)), size};
    for (uint32_t i = 0; i < size; i++) {
        queue.costs[i] = INFINITY;
        queue.winners[size + i] = i;
    }
    for (size_t entry = size; --entry > 0;)
        queue.winners[entry] = queue.winners[2 * entry];
    return queue;
}

static void attach(EditedMesh *mesh, uint32_t corner, uint32_t point, uint32_t wedge)
{
    mesh->corners[corner] = (Corner){point, wedge, mesh->points[point].first_corner};
    mesh->points[point].first_corner = corner;
    mesh->points[point].corner_count++;
}

// Also unlinks the corners that are gone. Empty if there are too many.
static Ring ring_of(EditedMesh *mesh, uint32_t point)
{
    Ring ring = {.count = 0};
    if (mesh->points[point].corner_count > MAX_RING)
        return ring;
    for (uint32_t *link = &mesh->points[point].first_corner; *link != NO_VERTEX;) {
        Corner *corner = &mesh->corners[*link];
        if (corner->point == NO_VERTEX) {
            *link = corner->next;
        } else {
            ring.corners[ring.count++] = *link;
            link = &corner->next;
        }
    }
    return ring;
}

static void appraise(EditedMesh *mesh, Queue *queue, uint32_t index)
{
    if (mesh->source->links[index].pinned)
        return;
    const Ring ring = ring_of(mesh, index);
    Point *point = &mesh->points[index];
    point->stale = false;
    set_cost(queue, index, choose_target(mesh, &ring, &point->target) + 0.5f * point->drift);
}

static void remove_triangle(EditedMesh *mesh, uint32_t corner)
{
    for (int i = 0; i < 3; i++, corner = next_corner(corner)) {
        mesh->points[mesh->corners[corner].point].corner_count--;
        mesh->corners[corner].point = NO_VERTEX;
    }
}

// Returns how many triangles went.
static uint32_t move_point(EditedMesh *mesh, Queue *queue, uint32_t point)
{
    const Ring ring = ring_of(mesh, point);
    const uint32_t target = mesh->points[point].target;
    uint32_t wedges[MAX_RING], neighbours[2 * MAX_RING], removed = 0;
    for (size_t i = 0; i < ring.count; i++) {
        wedges[i] = wedge_after(mesh, &ring, ring.corners[i], target);
        neighbours[2 * i] = mesh->corners[next_corner(ring.corners[i])].point;
        neighbours[2 * i + 1] = mesh->corners[next_corner(next_corner(ring.corners[i]))].point;
    }
    for (size_t i = 0; i < ring.count; i++) {
        const bool vanishes = neighbours[2 * i] == target || neighbours[2 * i + 1] == target;
        if (vanishes)
            remove_triangle(mesh, ring.corners[i]);
        else
            attach(mesh, ring.corners[i], target, wedges[i]);
        removed += vanishes;
    }
    mesh->points[point] = (Point){.first_corner = NO_VERTEX};
    mesh->points[target].drift = fmaxf(mesh->points[target].drift, queue->costs[point]);
    const float soon = PATIENCE * queue->costs[point];
    set_cost(queue, point, INFINITY);

    // The neighbours' costs are out of date. Waiting a little lets one appraisal serve many moves.
    for (uint32_t i = 0; i < 2 * ring.count; i++) {
        mesh->points[neighbours[i]].stale = true;
        if (queue->costs[neighbours[i]] > soon && !mesh->source->links[neighbours[i]].pinned)
            set_cost(queue, neighbours[i], soon);
    }
    return removed;
}

Move *plan_moves(const Patch *shape, const Surface *source, uint32_t triangles, float border_weight)
{
    const uint32_t vertex_count = count_of(shape->vertices);
    EditedMesh mesh = {source, shape->vertices, allocate(count_of(shape->indices), sizeof(Corner)),
                       allocate(vertex_count, sizeof(Point)), border_weight};
    for (uint32_t i = 0; i < vertex_count; i++)
        mesh.points[i].first_corner = NO_VERTEX;
    for (uint32_t i = 0; i < count_of(shape->indices); i++) {
        const VertexLinks *links = &source->links[shape->indices[i]];
        attach(&mesh, i, links->point, links->painted);
    }
    Queue queue = make_queue(vertex_count);
    for (uint32_t i = 0; i < vertex_count; i++)
        if (mesh.points[i].corner_count > 0)
            appraise(&mesh, &queue, i);

    Move *moves = NULL;
    for (uint32_t left = patch_triangle_count(shape);
         left > triangles && queue.costs[queue.winners[1]] < INFINITY;) {
        const uint32_t point = queue.winners[1];
        if (mesh.points[point].stale) {
            appraise(&mesh, &queue, point);
            continue;
        }
        const Move move = {point, mesh.points[point].target, left};
        arrput(moves, move);
        left -= move_point(&mesh, &queue, point);
    }
    free(queue.costs);
    free(queue.winners);
    free(mesh.corners);
    free(mesh.points);
    return moves;
}

void make_moves(Patch *shape, const Surface *source, const Move *moves, uint32_t triangles)
{
    uint32_t *ends = allocate(count_of(shape->vertices), sizeof *ends);
    for (uint32_t i = 0; i < count_of(shape->vertices); i++)
        ends[i] = i;
    for (uint32_t i = count_of(moves); i-- > 0;)
        if (moves[i].triangles_before > triangles)
            ends[moves[i].from] = ends[moves[i].to];
    for (uint32_t i = 0; i < count_of(shape->indices); i++)
        shape->indices[i] = ends[source->links[shape->indices[i]].point];
    drop_collapsed(shape, source);
    free(ends);
}
