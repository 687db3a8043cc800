// A draft's error, measured between it and the source in both directions. Changes of texture,
// colour and shading are turned into lengths too: how far the detail moved, or how wide it was.
#include "lib/layout/lod/draft.h"

// A gap shows in full only where it lies on the outline and square to the view. So the largest
// gap counts for less than its length, and the typical gap, which is everywhere, for more.
#define WORST_WEIGHT 0.5f
#define TYPICAL_WEIGHT 1.5f

#define SHADING_WEIGHT 0.7f // of a triangle's thickness, per radian that its shading turns

typedef struct {
    const Patch *patch;
    const TriangleTree *tree;
} Side;

// A place on one side, and the nearest place on the other.
typedef struct {
    Side from, to;
    Hit here, there;
} Pairing;

// At most `widest`. A result under `known` may be too high, since it no longer matters.
static float paint_error(const Surface *source, const Pairing *pair, float thickness, float widest,
                         float known)
{
    const Look a = look_at(pair->from.patch, pair->here.triangle, pair->here.weights);
    const Look b = look_at(pair->to.patch, pair->there.triangle, pair->there.weights);
    const TreeTriangle *own = &pair->from.tree->triangles[pair->here.triangle];
    const PaintGap gap = paint_gap(a, b, &source->charts[own->label]);
    const float slide = gap.slide, contrast = gap.contrast;
    // Within a chart, what is wrong is one triangle of the draft.
    if (own->label == pair->to.tree->triangles[pair->there.triangle].label)
        return fminf(fminf(fmaxf(slide, 2 * contrast * thickness), 2 * thickness), widest);
    if (fmaxf(fminf(slide, widest), contrast * widest) <= known)
        return 0;

    // Another chart has taken this place: its own has drawn back by `reach`, or is gone.
    const NearestQuery query = {.point = triangle_point(own->triangle, pair->here.weights),
                                .label = own->label,
                                .enough = known};
    const float reach = fminf(nearest_point(pair->to.tree, &query).distance, widest);
    return fmaxf(fminf(slide, reach), contrast * reach);
}

static float shading_turn(const Pairing *pair)
{
    const vec3s a = look_at(pair->from.patch, pair->here.triangle, pair->here.weights).normal;
    const vec3s b = look_at(pair->to.patch, pair->there.triangle, pair->there.weights).normal;
    const float lengths = sqrtf(glms_vec3_norm2(a) * glms_vec3_norm2(b));
    const float cosine =
        lengths > 0 ? glms_vec3_dot(a, b) / lengths
                    : glms_vec3_dot(pair->from.tree->triangles[pair->here.triangle].plane.normal,
                                    pair->to.tree->triangles[pair->there.triangle].plane.normal);
    return sqrtf(glm_clamp(2 - 2 * cosine, 0, 1));
}

typedef struct {
    float worst;
    double squares, area;
} Gaps;

// What the draft has added or changed.
static void measure_probes(const Draft *draft, const Surface *source, Side side, Gaps *gaps)
{
    Pairing pair = {.from = side, .to = {source->patch, &source->tree}};
    for (uint32_t i = 0; i < side.tree->count; i++) {
        const Triangle triangle = side.tree->triangles[i].triangle;
        const float thickness = side.tree->triangles[i].thickness;
        const double area = (double)triangle_area(triangle);
        for (uint32_t corner = 3 * i; corner < 3 * i + 3; corner++) {
            pair.here = (Hit){.triangle = i, .weights = probe_weights(corner)};
            pair.there = draft->probes[corner];
            gaps->squares += area * (double)pair.there.distance * (double)pair.there.distance;
            gaps->area += area;
            gaps->worst = fmaxf(gaps->worst, pair.there.distance);
            if (SHADING_WEIGHT * thickness > gaps->worst)
                gaps->worst = fmaxf(gaps->worst, SHADING_WEIGHT * thickness * shading_turn(&pair));
            if (source->has_paint && 4 * thickness > gaps->worst)
                gaps->worst = fmaxf(
                    gaps->worst, paint_error(source, &pair, thickness, 4 * thickness, gaps->worst));
        }
    }
}

// What sticks out, where vertices have moved.
static void measure_moved(const Draft *draft, const Surface *source, Gaps *gaps)
{
    for (uint32_t corner = 0; corner < count_of(draft->shape.indices); corner++) {
        const uint32_t point = draft->shape.indices[corner];
        const NearestQuery query = {.point = draft->shape.vertices[point].position,
                                    .guess = draft->probes[corner].triangle,
                                    .enough = gaps->worst};
        if (!glms_vec3_eqv(query.point, source->patch->vertices[point].position))
            gaps->worst = fmaxf(gaps->worst, nearest_point(&source->tree, &query).distance);
    }
}

// What the draft has cut off.
static void measure_points(const Draft *draft, const Surface *source, Side side,
                           float border_weight, Gaps *gaps)
{
    const Vertex *vertices = source->patch->vertices;
    uint32_t *users = allocate(count_of(vertices), sizeof *users); // a draft's triangle, plus 1
    for (uint32_t corner = 0; corner < count_of(draft->shape.indices); corner++)
        users[draft->shape.indices[corner]] = corner / 3 + 1;
    uint32_t guess = 0;
    for (uint32_t i = 0; i < count_of(vertices); i++) {
        const VertexLinks *links = &source->links[i];
        if (links->point != i || links->pinned)
            continue;
        guess = users[i] ? users[i] - 1 : guess;
        if (users[i] && glms_vec3_eqv(vertices[i].position, draft->shape.vertices[i].position))
            continue;
        const float weight = links->on_border ? border_weight : 1;
        const NearestQuery query = {
            .point = vertices[i].position, .guess = guess, .enough = gaps->worst / weight};
        const Hit hit = nearest_point(side.tree, &query);
        gaps->worst = fmaxf(gaps->worst, weight * hit.distance);
        guess = hit.triangle;
    }
    free(users);
}

static float face_error(const Surface *source, Pairing *pair, const NearestQuery *query,
                        float known)
{
    const uint32_t chart = source->tree.triangles[pair->here.triangle].label;
    pair->there = nearest_point(pair->to.tree, query);
    return paint_error(source, pair, pair->to.tree->triangles[pair->there.triangle].thickness,
                       source->charts[chart].width, known);
}

// The paint that the draft has lost, on the faces that no probe has compared already.
static void measure_faces(const Draft *draft, const Surface *source, Side side, Gaps *gaps)
{
    uint32_t *probers = allocate(source->tree.count, sizeof *probers); // a triangle, plus 1
    for (uint32_t corner = 0; corner < count_of(draft->probes); corner++) {
        const uint32_t face = draft->probes[corner].triangle;
        if (source->tree.triangles[face].label == draft->charts[corner / 3])
            probers[face] = corner / 3 + 1;
    }
    Pairing pair = {.from = {source->patch, &source->tree}, .to = side};
    for (uint32_t i = 0; i < source->tree.count; i++) {
        const TreeTriangle *face = &source->tree.triangles[i];
        if (probers[i])
            pair.there.triangle = probers[i] - 1;
        if (probers[i] || source->charts[face->label].width <= gaps->worst)
            continue;
        pair.here = (Hit){.triangle = i, .weights = glms_vec3_broadcast(1.0f / 3)};
        NearestQuery query = {.point = triangle_center(face->triangle),
                              .facing = face->plane.normal,
                              .penalty = face->thickness,
                              .guess = pair.there.triangle,
                              .enough = 0.7f * gaps->worst};
        // Any near place that has the right paint clears the face. Only the nearest may blame it.
        if (face_error(source, &pair, &query, gaps->worst) <= gaps->worst)
            continue;
        query.enough = 0;
        gaps->worst = fmaxf(gaps->worst, face_error(source, &pair, &query, gaps->worst));
    }
    free(probers);
}

float measure_draft(const Draft *draft, const Surface *source, float border_weight)
{
    TriangleTree tree = triangle_tree_build(&draft->dressed, draft->charts);
    const Side side = {&draft->dressed, &tree};
    Gaps gaps = {0};
    measure_probes(draft, source, side, &gaps);
    const float typical = gaps.area > 0 ? (float)sqrt(gaps.squares / gaps.area) : 0;
    gaps.worst =
        fmaxf(gaps.worst, fmaxf(TYPICAL_WEIGHT * typical, draft->least_error) / WORST_WEIGHT);
    measure_moved(draft, source, &gaps);
    measure_points(draft, source, side, border_weight, &gaps);
    if (source->has_paint)
        measure_faces(draft, source, side, &gaps);
    triangle_tree_free(&tree);
    return WORST_WEIGHT * gaps.worst;
}
