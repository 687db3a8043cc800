#include "lib/layout/lod/surface.h"

#include <string.h>

#include "lib/layout/lod/weld.h"

// The apex of a flat-shaded cone has a wedge per face. Missing some only costs new vertices.
enum { MAX_LISTED_WEDGES = 32 };

static bool same_paint(const Vertex *a, const Vertex *b)
{
    return memcmp(a->color, b->color, sizeof a->color) == 0 &&
           glms_vec4_distance2(vertex_uvs(a), vertex_uvs(b)) < 1e-10f;
}

static void link_wedges(Surface *surface, const bool *pinned)
{
    const Vertex *vertices = surface->patch->vertices;
    VertexLinks *links = surface->links;
    uint32_t *points = weld_positions(vertices, count_of(vertices));
    for (uint32_t i = 0; i < count_of(vertices); i++) {
        links[i] = (VertexLinks){.point = points[i], .next_wedge = NO_VERTEX, .painted = i};
        links[points[i]].pinned |= pinned && pinned[i];
        surface->has_paint |= !same_paint(&vertices[i], &vertices[0]);
        uint32_t wedge = points[i];
        for (uint32_t seen = 0; wedge != i && seen < MAX_LISTED_WEDGES; seen++) {
            if (links[i].painted == i && same_paint(&vertices[i], &vertices[wedge]))
                links[i].painted = wedge;
            if (links[wedge].next_wedge == NO_VERTEX)
                links[wedge].next_wedge = i;
            wedge = links[wedge].next_wedge;
        }
        surface->has_seams |= links[i].painted != points[i];
    }
    free(points);
}

static void list_corners(Surface *surface)
{
    const uint32_t vertex_count = count_of(surface->patch->vertices);
    const uint32_t corner_count = count_of(surface->patch->indices);
    surface->first_corner = allocate((size_t)vertex_count + 1, sizeof(uint32_t));
    surface->corners = allocate(corner_count, sizeof(uint32_t));
    for (uint32_t corner = 0; corner < corner_count; corner++)
        surface->first_corner[surface_point(surface, corner)]++;
    for (uint32_t i = 0; i < vertex_count; i++)
        surface->first_corner[i + 1] += surface->first_corner[i];
    for (uint32_t corner = corner_count; corner-- > 0;)
        surface->corners[--surface->first_corner[surface_point(surface, corner)]] = corner;
}

static uint32_t find_root(uint32_t *parents, uint32_t item)
{
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

// For each vertex, the first one that triangles connect it to, through points or through paint.
static uint32_t *connect(const Surface *surface, bool by_paint)
{
    const Patch *patch = surface->patch;
    uint32_t *parents = allocate(count_of(patch->vertices), sizeof *parents);
    for (uint32_t i = 0; i < count_of(patch->vertices); i++)
        parents[i] = by_paint ? surface->links[i].painted : surface->links[i].point;
    for (uint32_t corner = 0; corner < count_of(patch->indices); corner++) {
        if (corner % 3 == 0)
            continue;
        const uint32_t a = find_root(parents, patch->indices[corner - 1]);
        const uint32_t b = find_root(parents, patch->indices[corner]);
        parents[MAX(a, b)] = MIN(a, b);
    }
    for (uint32_t i = 0; i < count_of(patch->vertices); i++)
        parents[i] = parents[parents[i]];
    return parents;
}

static void label_vertices(Surface *surface)
{
    uint32_t *parts = connect(surface, false);
    uint32_t *charts = surface->has_seams ? connect(surface, true) : parts;
    const Chart empty = {.uv_low = glms_vec4_broadcast(INFINITY),
                         .uv_high = glms_vec4_broadcast(-INFINITY)};
    arrput(surface->charts, empty); // there is no chart 0
    for (uint32_t i = 0; i < count_of(surface->patch->vertices); i++) {
        VertexLinks *links = &surface->links[i];
        links->part = parts[i];
        links->chart = charts[i] == i ? count_of(surface->charts) : surface->links[charts[i]].chart;
        if (charts[i] == i)
            arrput(surface->charts, empty);
    }
    if (charts != parts)
        free(charts);
    free(parts);
}

static uint32_t valence(const Surface *surface, uint32_t point)
{
    return surface->first_corner[point + 1] - surface->first_corner[point];
}

// The corner at which the edge that leaves `corner` is walked the other way, or NO_VERTEX.
static uint32_t opposite_edge(const Surface *surface, uint32_t corner)
{
    const uint32_t from = surface_point(surface, corner);
    const uint32_t to = surface_point(surface, next_corner(corner));
    const uint32_t around = valence(surface, from) < valence(surface, to) ? from : to;
    for (uint32_t i = surface->first_corner[around]; i < surface->first_corner[around + 1]; i++) {
        const uint32_t found = surface->corners[i];
        if (around == to && surface_point(surface, next_corner(found)) == from)
            return found;
        if (around == from && surface_point(surface, next_corner(next_corner(found))) == to)
            return next_corner(next_corner(found));
    }
    return NO_VERTEX;
}

typedef struct {
    float perimeter, lengths_squared, uv_lengths_squared;
} ChartSums;

static void add_edge_to_chart(Surface *surface, uint32_t corner, uint32_t opposite, ChartSums *sums)
{
    const Patch *patch = surface->patch;
    const uint32_t from = patch->indices[corner], to = patch->indices[next_corner(corner)];
    const Vertex *a = &patch->vertices[from], *b = &patch->vertices[to];
    const uint32_t label = surface->links[from].chart;
    const float length_squared = glms_vec3_distance2(a->position, b->position);
    sums[label].lengths_squared += length_squared;
    sums[label].uv_lengths_squared += glms_vec4_distance2(vertex_uvs(a), vertex_uvs(b));
    if (opposite == NO_VERTEX || surface->links[patch->indices[opposite]].chart != label)
        sums[label].perimeter += sqrtf(length_squared);

    Chart *chart = &surface->charts[label];
    chart->uv_low = glms_vec4_minv(chart->uv_low, vertex_uvs(a));
    chart->uv_high = glms_vec4_maxv(chart->uv_high, vertex_uvs(a));
    if (corner % 3 == 0)
        chart->area += triangle_area(patch_triangle(patch, corner / 3));
}

static void walk_edges(Surface *surface)
{
    ChartSums *sums = allocate(count_of(surface->charts), sizeof *sums);
    surface->across = allocate(count_of(surface->patch->indices), sizeof *surface->across);
    for (uint32_t corner = 0; corner < count_of(surface->patch->indices); corner++) {
        const uint32_t opposite = opposite_edge(surface, corner);
        surface->across[corner] = opposite == NO_VERTEX ? NO_TRIANGLE : opposite / 3;
        VertexLinks *from = &surface->links[surface_point(surface, corner)];
        VertexLinks *to = &surface->links[surface_point(surface, next_corner(corner))];
        if (opposite == NO_VERTEX && !(from->pinned && to->pinned))
            from->on_border = to->on_border = true;
        if (surface->has_paint)
            add_edge_to_chart(surface, corner, opposite, sums);
    }
    for (uint32_t i = 0; i < count_of(surface->charts); i++) {
        Chart *chart = &surface->charts[i];
        if (sums[i].lengths_squared > 0) {
            chart->density = sqrtf(sums[i].uv_lengths_squared / sums[i].lengths_squared);
            chart->width = fminf(2 * chart->area / sums[i].perimeter, sqrtf(chart->area));
        }
    }
    free(sums);
}

Surface surface_build(const Patch *patch, const bool *pinned)
{
    Surface surface = {.patch = patch};
    surface.links = allocate(count_of(patch->vertices), sizeof *surface.links);
    link_wedges(&surface, pinned);
    list_corners(&surface);
    label_vertices(&surface);
    walk_edges(&surface);

    uint32_t *labels = allocate(patch_triangle_count(patch), sizeof *labels);
    for (uint32_t i = 0; i < patch_triangle_count(patch); i++)
        labels[i] = surface.links[patch_corners(patch, i)[0]].chart;
    surface.tree = triangle_tree_build(patch, labels);
    free(labels);
    return surface;
}

void surface_free(Surface *surface)
{
    free(surface->links);
    free(surface->first_corner);
    free(surface->corners);
    free(surface->across);
    arrfree(surface->charts);
    triangle_tree_free(&surface->tree);
}
