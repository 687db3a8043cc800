#include "lib/layout/lod/nearest.h"

#include <string.h>

#include "lib/layout/cluster/split.h"

enum { WIDTH = 4, LEAF_BIT = 1 << 30, MAX_PENDING = 64 };

// Four children's boxes side by side, so that the compiler tests them in one go.
struct TreeNode {
    float low[3][WIDTH], high[3][WIDTH];
    uint32_t children[WIDTH]; // a node, or LEAF_BIT and a triangle
    uint32_t labels[WIDTH];   // a bit for each label within, modulo 32
};

static uint32_t label_bit(uint32_t label)
{
    return 1u << (label % 32);
}

typedef struct {
    Box box;
    uint32_t child, labels;
} Subtree;

static Subtree build_subtree(TriangleTree *tree, SplitItem *items, uint32_t count)
{
    if (count == 1) {
        const TreeTriangle *leaf = &tree->triangles[items->id];
        return (Subtree){triangle_box(leaf->triangle), LEAF_BIT | items->id,
                         label_bit(leaf->label)};
    }
    // Children of 4, 8, 12... triangles fill the lowest nodes.
    const uint32_t share = count <= WIDTH ? 1 : (count + 15) / 16 * WIDTH;
    if (count > WIDTH)
        split_into_runs(items, count, share);
    Subtree whole = {box_empty(), count_of(tree->nodes), 0};
    arraddnptr(tree->nodes, 1);
    for (uint32_t i = 0; i < WIDTH; i++) {
        const uint32_t first = i * share;
        const Subtree part = first < count
                                 ? build_subtree(tree, items + first, MIN(share, count - first))
                                 : (Subtree){.box = box_empty()};
        TreeNode *node = &tree->nodes[whole.child];
        for (int axis = 0; axis < 3; axis++) {
            node->low[axis][i] = part.box.low.raw[axis];
            node->high[axis][i] = part.box.high.raw[axis];
        }
        node->children[i] = part.child;
        node->labels[i] = part.labels;
        whole.box = box_union(whole.box, part.box);
        whole.labels |= part.labels;
    }
    return whole;
}

TriangleTree triangle_tree_build(const Patch *patch, const uint32_t *labels)
{
    TriangleTree tree = {.count = patch_triangle_count(patch)};
    tree.triangles = allocate(tree.count, sizeof *tree.triangles);
    SplitItem *items = allocate(tree.count, sizeof *items);
    for (uint32_t i = 0; i < tree.count; i++) {
        const Triangle triangle = patch_triangle(patch, i);
        tree.triangles[i] = (TreeTriangle){triangle, plane_of(&triangle),
                                           triangle_thickness(triangle), labels ? labels[i] : 0};
        items[i] = split_item(triangle_center(triangle), glms_vec3_zero(), i);
    }
    arrsetcap(tree.nodes, tree.count / 2 + 1);
    build_subtree(&tree, items, tree.count);
    free(items);
    return tree;
}

void triangle_tree_free(TriangleTree *tree)
{
    free(tree->triangles);
    arrfree(tree->nodes);
}

// With the unit normal, since squaring an area could leave a float's range.
Plane plane_of(const Triangle *triangle)
{
    Plane plane = {.origin = triangle->corners[0], .normal = triangle_normal(*triangle)};
    const vec3s ab = glms_vec3_sub(triangle->corners[1], plane.origin);
    const vec3s ac = glms_vec3_sub(triangle->corners[2], plane.origin);
    const float area = glms_vec3_dot(glms_vec3_cross(ab, ac), plane.normal);
    if (area >= FLT_MIN) {
        plane.slopes[0] = glms_vec3_scale(glms_vec3_cross(ac, plane.normal), 1 / area);
        plane.slopes[1] = glms_vec3_scale(glms_vec3_cross(plane.normal, ab), 1 / area);
    }
    return plane;
}

typedef struct {
    const TriangleTree *tree;
    const NearestQuery *query;
    Hit hit;     // whose distance is squared
    float score; // the squared distance with the penalty
} Search;

// A point outside the triangle is nearest to an edge whose opposite weight is negative.
static Hit nearest_on_edges(const Triangle *triangle, vec3s weights, vec3s point)
{
    Hit best = {.distance = INFINITY};
    for (int i = 0; i < 3; i++) {
        if (weights.raw[i] > 0)
            continue;
        const int from = i == 2 ? 0 : i + 1, to = i == 0 ? 2 : i - 1;
        const vec3s edge = glms_vec3_sub(triangle->corners[to], triangle->corners[from]);
        const vec3s offset = glms_vec3_sub(point, triangle->corners[from]);
        const float along = glms_vec3_dot(offset, edge), length = glms_vec3_norm2(edge);
        const float share = along <= 0 ? 0 : along >= length ? 1 : along / length;
        const float distance = glms_vec3_norm2(v3_along(offset, edge, -share));
        if (distance < best.distance) {
            best = (Hit){.distance = distance};
            best.weights.raw[from] = 1 - share;
            best.weights.raw[to] = share;
        }
    }
    return best;
}

float distance_to_triangle(const Triangle *triangle, vec3s point)
{
    const Plane plane = plane_of(triangle);
    const vec3s weights = plane_weights(&plane, point);
    return glms_vec3_min(weights) > 0 ? fabsf(plane_height(&plane, point))
                                      : sqrtf(nearest_on_edges(triangle, weights, point).distance);
}

static void try_triangle(Search *search, uint32_t index)
{
    const NearestQuery *query = search->query;
    const TreeTriangle *leaf = &search->tree->triangles[index];
    const float height = plane_height(&leaf->plane, query->point);
    const float penalty = glms_vec3_dot(leaf->plane.normal, query->facing) > 0.1f
                              ? 0
                              : query->penalty * query->penalty;
    if (height * height + penalty >= search->score || (query->label && leaf->label != query->label))
        return;
    Hit hit = {index, plane_weights(&leaf->plane, query->point), height * height};
    if (!(glms_vec3_min(hit.weights) > 0))
        hit = nearest_on_edges(&leaf->triangle, hit.weights, query->point);
    if (hit.distance + penalty < search->score) {
        search->score = hit.distance + penalty;
        search->hit = (Hit){index, hit.weights, hit.distance};
    }
}

typedef struct {
    uint32_t child;
    float distance; // squared, to its box
} Pending;

// Pushes the children that may hold a better triangle, the nearest last.
static uint32_t push_children(const Search *search, const TreeNode *node, Pending *pending)
{
    float distances[WIDTH] = {0};
    for (int axis = 0; axis < 3; axis++) {
        const float at = search->query->point.raw[axis];
        for (int i = 0; i < WIDTH; i++) {
            const float above_low = MAX(at, node->low[axis][i]);
            const float gap = MIN(above_low, node->high[axis][i]) - at;
            distances[i] += gap * gap;
        }
    }
    // No branch could be predicted here, so each child's place is found by counting.
    const uint32_t wanted = search->query->label ? label_bit(search->query->label) : UINT32_MAX;
    int32_t keys[WIDTH], places[WIDTH];
    memcpy(keys, distances, sizeof keys); // these order as the floats do
    uint32_t count = 0;
    for (int i = 0; i < WIDTH; i++) {
        const int32_t kept = (distances[i] < search->score) & ((node->labels[i] & wanted) != 0);
        keys[i] = (keys[i] & -WIDTH) | (kept - 1) * WIDTH | i; // distinct; negative if not kept
        count += (uint32_t)kept;
    }
    for (int i = 0; i < WIDTH; i++)
        places[i] =
            (keys[0] > keys[i]) + (keys[1] > keys[i]) + (keys[2] > keys[i]) + (keys[3] > keys[i]);
    for (int i = 0; i < WIDTH; i++)
        pending[places[i]] = (Pending){node->children[i], distances[i]};
    return count;
}

Hit nearest_point(const TriangleTree *tree, const NearestQuery *query)
{
    Search search = {
        tree, query, {.triangle = query->label ? NO_TRIANGLE : 0, .distance = INFINITY}, INFINITY};
    if (query->guess < tree->count)
        try_triangle(&search, query->guess);
    Pending pending[MAX_PENDING];
    pending[0] = (Pending){tree->count > 1 ? 0 : LEAF_BIT, 0};
    for (uint32_t count = 1; count > 0 && search.score > query->enough * query->enough;) {
        const Pending next = pending[--count];
        if (next.distance >= search.score)
            continue;
        if (next.child & LEAF_BIT)
            try_triangle(&search, next.child - LEAF_BIT);
        else
            count += push_children(&search, &tree->nodes[next.child], pending + count);
    }
    search.hit.distance = sqrtf(search.hit.distance);
    return search.hit;
}
