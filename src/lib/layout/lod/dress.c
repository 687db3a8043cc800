// Gives a draft's triangles their UVs, colours and normals, from what the source shows under them.
// A triangle takes all its paint from one chart, so UVs never run from one chart to another.
#include <meshoptimizer.h>
#include <string.h>

#include "lib/layout/lod/draft.h"

#define MAX_SLIDE 0.7f // of a triangle's size: how far curvature may take UVs from a straight line
#define COS_SAME_NORMAL 0.94f   // 20 degrees: a wedge this near to the mean keeps its normal
#define COS_PINNED_NORMAL 0.77f // 40 degrees, since the neighbouring patch keeps that wedge too
#define COS_SAME_FAN 0.35f      // 70 degrees: faces farther apart get a crease between them

static uint32_t chart_under(const Surface *source, const Hit *probe)
{
    return source->tree.triangles[probe->triangle].label;
}

// The chart that covers most of the triangle, as far as three probes and its own area tell.
static uint32_t choose_chart(const Surface *source, const Hit probes[3], float area)
{
    uint32_t best = chart_under(source, &probes[0]);
    float best_cover = 0;
    for (int i = 0; i < 3; i++) {
        const uint32_t chart = chart_under(source, &probes[i]);
        float votes = 0;
        for (int j = 0; j < 3; j++)
            votes += chart_under(source, &probes[j]) == chart;
        const float chart_area = source->charts[chart].area;
        const float cover = fminf(votes / 3 * area, chart_area) + 1e-3f * fminf(area, chart_area);
        if (cover > best_cover) {
            best_cover = cover;
            best = chart;
        }
    }
    return best;
}

static void set_paint(Vertex *vertex, Look look)
{
    vertex->uv[0] = (vec2s){{look.uvs.x, look.uvs.y}};
    vertex->uv[1] = (vec2s){{look.uvs.z, look.uvs.w}};
    for (int i = 0; i < 4; i++)
        vertex->color[i] = color_channel(look.color.raw[i] / COLOR_ONE);
}

// Paints a corner of a triangle of the given size, which lies over the source's triangle `under`.
static void paint_corner(Vertex *corner, const Surface *source, uint32_t point, uint32_t under,
                         float size)
{
    const Patch *patch = source->patch;
    const TreeTriangle *base = &source->tree.triangles[under];
    const Chart *chart = &source->charts[base->label];
    const vec3s position = patch->vertices[point].position;
    const vec4s expected = look_at(patch, under, plane_weights(&base->plane, position)).uvs;

    const Vertex *best = NULL;
    for (uint32_t wedge = point; wedge != NO_VERTEX; wedge = source->links[wedge].next_wedge) {
        const Vertex *vertex = &patch->vertices[wedge];
        if (source->links[wedge].chart == base->label &&
            (!best || glms_vec4_distance2(vertex_uvs(vertex), expected) <
                          glms_vec4_distance2(vertex_uvs(best), expected)))
            best = vertex;
    }
    if (best) {
        memcpy(corner->uv, best->uv, sizeof corner->uv);
        memcpy(corner->color, best->color, sizeof corner->color);
    } else {
        const NearestQuery query = {.point = position, .label = base->label, .guess = under};
        const Hit edge = nearest_point(&source->tree, &query);
        if (edge.triangle != NO_TRIANGLE)
            set_paint(corner, look_at(patch, edge.triangle, edge.weights));
    }

    // The corner may be past a steep part of the chart, or past the seam where it wraps around.
    if (glms_vec4_distance(vertex_uvs(corner), expected) >
        MAX_SLIDE * chart->density * size + 1e-4f) {
        const vec4s uvs = glms_vec4_minv(glms_vec4_maxv(expected, chart->uv_low), chart->uv_high);
        corner->uv[0] = (vec2s){{uvs.x, uvs.y}};
        corner->uv[1] = (vec2s){{uvs.z, uvs.w}};
    }
}

static void paint_triangle(Draft *draft, const Surface *source, uint32_t index, Vertex corners[3])
{
    const Hit *probes = &draft->probes[(size_t)3 * index];
    const uint32_t *points = patch_corners(&draft->shape, index);
    const Triangle triangle = triangle_of(source->patch->vertices, points);
    draft->charts[index] = choose_chart(source, probes, triangle_area(triangle));
    const float size = fmaxf(triangle_edge(triangle, 0),
                             fmaxf(triangle_edge(triangle, 1), triangle_edge(triangle, 2)));

    // One source triangle guides all three corners, so that they agree on a side of any seam.
    uint32_t under = probes[0].triangle;
    float thickest = -1;
    for (int i = 0; i < 3; i++) {
        const TreeTriangle *probed = &source->tree.triangles[probes[i].triangle];
        const float thickness = MAX(probed->thickness, 0);
        if (probed->label == draft->charts[index] && thickness > thickest) {
            under = probes[i].triangle;
            thickest = thickness;
        }
    }
    for (int i = 0; i < 3; i++)
        paint_corner(&corners[i], source, points[i], under, size);
}

// A triangle over flat-shaded faces stays flat, with the normal of the one most parallel to it.
static bool shade_flat(const Draft *draft, const Surface *source, uint32_t index, Vertex corners[3])
{
    const Vertex *vertices = source->patch->vertices;
    const uint32_t *under[3];
    for (uint32_t i = 0; i < 3; i++) {
        under[i] = patch_corners(source->patch, draft->probes[3 * index + i].triangle);
        for (int j = 1; j < 3; j++)
            if (glms_vec3_distance2(vertices[under[i][0]].normal, vertices[under[i][j]].normal) >
                1e-6f)
                return false;
    }
    const vec3s facing = triangle_normal(patch_triangle(&draft->shape, index));
    vec3s best = vertices[under[0][0]].normal;
    for (int i = 1; i < 3; i++)
        if (glms_vec3_dot(vertices[under[i][0]].normal, facing) > glms_vec3_dot(best, facing))
            best = vertices[under[i][0]].normal;
    for (int i = 0; i < 3; i++)
        corners[i].normal = best;
    return true;
}

// The corners around a point that share a smooth normal.
typedef struct {
    vec3s wedge_normal; // the source's own, at the point
    vec3s sum;          // of the source's normals under those corners, by area
    uint32_t next;      // the point's next fan, or 0
} Fan;

typedef struct {
    Fan *fans;           // an stb_ds array, from 1
    uint32_t *of_point;  // the first
    uint32_t *of_corner; // 0 for a flat one
} Fans;

static vec3s unit_or(vec3s vector, vec3s fallback)
{
    const float largest = glms_vec3_max(glms_vec3_abs(vector));
    return isnormal(largest) ? glms_vec3_normalize(glms_vec3_divs(vector, largest)) : fallback;
}

static void join_fan(Fans *fans, const Draft *draft, const Surface *source, uint32_t corner,
                     float area)
{
    const Vertex *vertices = source->patch->vertices;
    const uint32_t point = draft->shape.indices[corner];
    const Hit *probe = &draft->probes[corner];
    const vec3s seen = look_at(source->patch, probe->triangle, probe->weights).normal;
    vec3s normal = vertices[point].normal;
    for (uint32_t wedge = point; wedge != NO_VERTEX; wedge = source->links[wedge].next_wedge)
        if (glms_vec3_dot(vertices[wedge].normal, seen) > glms_vec3_dot(normal, seen))
            normal = vertices[wedge].normal;

    uint32_t index = fans->of_point[point];
    for (; index; index = fans->fans[index].next) {
        const Fan *fan = &fans->fans[index];
        if (glms_vec3_dot(fan->wedge_normal, normal) > COS_SAME_NORMAL &&
            glms_vec3_dot(fan->sum, seen) >= COS_SAME_FAN * glms_vec3_norm(fan->sum))
            break;
    }
    if (!index) {
        index = count_of(fans->fans);
        arrput(fans->fans, ((Fan){.wedge_normal = normal, .next = fans->of_point[point]}));
        fans->of_point[point] = index;
    }
    fans->fans[index].sum = v3_along(fans->fans[index].sum, seen, area);
    fans->of_corner[corner] = index;
}

// A surviving point's own normal may be that of a bevel or a wrinkle, which must not be smeared
// over the large triangles that now meet there.
static void shade_corners(const Draft *draft, const Surface *source, Vertex *corners)
{
    const Patch *shape = &draft->shape;
    Fans fans = {NULL, allocate(count_of(shape->vertices), sizeof(uint32_t)),
                 allocate(count_of(shape->indices), sizeof(uint32_t))};
    arrput(fans.fans, (Fan){0});
    for (uint32_t i = 0; i < patch_triangle_count(shape); i++) {
        if (shade_flat(draft, source, i, corners + (size_t)3 * i))
            continue;
        const float area = triangle_area(patch_triangle(shape, i));
        for (uint32_t j = 0; j < 3; j++)
            join_fan(&fans, draft, source, 3 * i + j, area);
    }
    for (uint32_t i = 0; i < count_of(shape->indices); i++) {
        if (!fans.of_corner[i])
            continue;
        const Fan *fan = &fans.fans[fans.of_corner[i]];
        const bool pinned = source->links[shape->indices[i]].pinned;
        const float limit =
            (pinned ? COS_PINNED_NORMAL : COS_SAME_NORMAL) * glms_vec3_norm(fan->sum);
        corners[i].normal = glms_vec3_dot(fan->sum, fan->wedge_normal) >= limit
                                ? fan->wedge_normal
                                : unit_or(fan->sum, fan->wedge_normal);
    }
    arrfree(fans.fans);
    free(fans.of_point);
    free(fans.of_corner);
}

// The wedge that equals the vertex, which then needs no storage of its own; else the point.
static uint32_t origin_of(const Surface *source, uint32_t point, const Vertex *vertex)
{
    for (uint32_t wedge = point; wedge != NO_VERTEX; wedge = source->links[wedge].next_wedge)
        if (same_vertex(&source->patch->vertices[wedge], vertex))
            return source->patch->origins[wedge];
    return source->patch->origins[point];
}

void dress_draft(Draft *draft, const Surface *source)
{
    const Patch *shape = &draft->shape;
    const uint32_t count = count_of(shape->indices);
    Vertex *corners = reallocate(NULL, count * sizeof *corners);
    for (uint32_t i = 0; i < count; i++)
        corners[i] = shape->vertices[shape->indices[i]];
    draft->charts = allocate(count / 3, sizeof *draft->charts);
    for (uint32_t i = 0; source->has_paint && i < count / 3; i++)
        paint_triangle(draft, source, i, corners + (size_t)3 * i);
    shade_corners(draft, source, corners);

    Patch *dressed = &draft->dressed;
    arrsetlen(dressed->indices, count);
    meshopt_generateVertexRemap(dressed->indices, NULL, count, corners, count, sizeof *corners);
    for (uint32_t i = 0; i < count; i++) {
        if (dressed->indices[i] == count_of(dressed->vertices)) {
            arrput(dressed->vertices, corners[i]);
            arrput(dressed->origins, origin_of(source, shape->indices[i], &corners[i]));
        }
    }
    free(corners);
}
