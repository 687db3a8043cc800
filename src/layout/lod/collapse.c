// Removes triangles by moving points onto their neighbours. Whichever points move where, a closed
// surface stays closed.
#include <meshoptimizer.h>

#include "layout/cluster/renumber.h"
#include "layout/lod/draft.h"

// Drops the triangles that have one point twice.
static void drop_collapsed(Patch *shape, const Surface *source)
{
    uint32_t *indices = shape->indices, kept = 0;
    for (uint32_t i = 0; i < count_of(indices); i += 3) {
        const uint32_t a = source->links[indices[i]].point;
        const uint32_t b = source->links[indices[i + 1]].point;
        const uint32_t c = source->links[indices[i + 2]].point;
        if (a == b || b == c || c == a)
            continue;
        for (uint32_t j = 0; j < 3; j++)
            indices[kept++] = indices[i + j];
    }
    arrsetlen(shape->indices, kept);
}

// meshoptimizer takes two vertices at one position for a seam, so it is given only the wedges
// that should make one. Normals make none: the quadrics keep creases anyway.
void collapse_edges(Draft *draft, const Surface *source, uint32_t triangles, CollapseRules rules)
{
    Patch *shape = &draft->shape;
    drop_collapsed(shape, source);
    uint32_t *indices = shape->indices;
    for (uint32_t i = 0; i < count_of(indices); i++) {
        const VertexLinks *links = &source->links[indices[i]];
        indices[i] = rules.keep_seams ? links->painted : links->point;
    }
    uint32_t *used = renumber(indices, count_of(indices), indices);
    vec3s *positions = NULL;
    for (uint32_t i = 0; i < count_of(used); i++)
        arrput(positions, shape->vertices[source->links[used[i]].point].position);
    // A position with a vertex that no triangle uses is no proper seam, and never moves.
    for (uint32_t i = 0; i < count_of(used); i++) {
        const uint32_t point = source->links[used[i]].point;
        if (source->links[point].pinned || (rules.keep_border && source->links[point].on_border))
            arrput(positions, shape->vertices[point].position);
    }

    size_t count = 0;
    if (positions)
        count = meshopt_simplify(indices, indices, count_of(indices), positions->raw,
                                 count_of(positions), sizeof *positions,
                                 MIN(3 * triangles, count_of(indices)), 100, 0, NULL);
    for (size_t i = 0; i < count; i++)
        indices[i] = source->links[used[indices[i]]].point;
    arrsetlen(shape->indices, count);
    drop_collapsed(shape, source);
    arrfree(positions);
    arrfree(used);
}

typedef struct {
    float length;
    uint32_t from, to;
} Edge;

static int compare_edges(const void *left, const void *right)
{
    const Edge *a = left, *b = right;
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    return a->from != b->from ? (a->from > b->from) - (a->from < b->from)
                              : (a->to > b->to) - (a->to < b->to);
}

static Edge *movable_edges(const Patch *shape, const Surface *source)
{
    Edge *edges = NULL;
    for (uint32_t corner = 0; corner < count_of(shape->indices); corner++) {
        const uint32_t a = shape->indices[corner], b = shape->indices[next_corner(corner)];
        const float length =
            glms_vec3_distance2(shape->vertices[a].position, shape->vertices[b].position);
        if (!source->links[a].pinned)
            arrput(edges, ((Edge){length, a, b}));
        else if (!source->links[b].pinned)
            arrput(edges, ((Edge){length, b, a}));
    }
    if (edges)
        qsort(edges, count_of(edges), sizeof *edges, compare_edges);
    return edges;
}

// Cruder than quadrics, but it also moves the points where sheets meet, which stop meshoptimizer.
void collapse_short_edges(Draft *draft, const Surface *source, uint32_t triangles)
{
    Patch *shape = &draft->shape;
    for (bool moved = true; moved && patch_triangle_count(shape) > triangles;) {
        Edge *edges = movable_edges(shape, source);
        uint32_t *targets = allocate(count_of(shape->vertices), sizeof *targets); // plus 1
        const uint32_t surplus = patch_triangle_count(shape) - triangles;
        for (uint32_t i = 0; i < MIN(count_of(edges), surplus); i++)
            if (!targets[edges[i].from] && !targets[edges[i].to])
                targets[edges[i].from] = targets[edges[i].to] = edges[i].to + 1;
        for (uint32_t i = 0; i < count_of(shape->indices); i++)
            if (targets[shape->indices[i]])
                shape->indices[i] = targets[shape->indices[i]] - 1;
        drop_collapsed(shape, source);
        moved = edges != NULL;
        arrfree(edges);
        free(targets);
    }
}
