#include "lib/layout/lod/simplify.h"

#include <string.h>

#include "lib/layout/lod/cards.h"
#include "lib/layout/lod/collapse.h"

// Steps wait in buckets of about equal cost, first come first served, which spreads them evenly
// over a flat region. A bucket is a float's exponent and the first bits of its mantissa.
enum { BUCKET_SHIFT = 19, BUCKETS = 32 << (23 - BUCKET_SHIFT) };
static const float LEAST_COST = 0x1p-22f; // rounding, in unit space

// Joined borders stay until the joined objects are so small that this share of their radius is a
// pixel.
static const float JOINED_UNTIL = 1.0f / 12;

typedef struct {
    uint32_t a, b;    // points, or a card and NONE
    uint32_t version; // the sum of the points' versions: the step is void once that has changed
    uint32_t next;    // in its bucket, or among the unused; 0 for none
} Step;

struct Simplifier {
    EditMesh mesh;
    Card *cards;
    float move_above, deviation;
    float joined_until; // the cost at which joined points are freed; infinite once they are
    Step *steps;        // an stb_ds array, whose first is not used
    uint32_t unused, cheapest;
    uint32_t firsts[BUCKETS], lasts[BUCKETS];
};

static uint32_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static uint32_t bucket_of(float cost)
{
    return (bits_of(MAX(cost, LEAST_COST)) - bits_of(LEAST_COST)) >> BUCKET_SHIFT;
}

static float cost_of(uint32_t bucket)
{
    const uint32_t bits = bits_of(LEAST_COST) + (bucket << BUCKET_SHIFT);
    float cost;
    memcpy(&cost, &bits, sizeof cost);
    return cost;
}

static void enqueue(Simplifier *s, Step step, float cost)
{
    if (!(cost < cost_of(BUCKETS)))
        return;
    const uint32_t bucket = bucket_of(cost), index = s->unused ? s->unused : count_of(s->steps);
    step.next = 0;
    if (s->unused) {
        s->unused = s->steps[index].next;
        s->steps[index] = step;
    } else {
        arrput(s->steps, step);
    }
    *(s->firsts[bucket] ? &s->steps[s->lasts[bucket]].next : &s->firsts[bucket]) = index;
    s->lasts[bucket] = index;
    s->cheapest = MIN(s->cheapest, bucket);
}

static Step dequeue(Simplifier *s)
{
    const uint32_t index = s->firsts[s->cheapest];
    const Step step = s->steps[index];
    s->firsts[s->cheapest] = step.next;
    s->steps[index].next = s->unused;
    s->unused = index;
    return step;
}

static void enqueue_edge(Simplifier *s, uint32_t a, uint32_t b)
{
    const Point *points = s->mesh.points;
    enqueue(s, (Step){a, b, points[a].version + points[b].version, 0},
            collapse_estimate(&s->mesh, a, b, s->move_above).cost);
}

// Of the triangles at `corner`, each has one edge that leaves the point. The edge that arrives is
// the next triangle's, unless it is on a border.
static void enqueue_edges_at(Simplifier *s, uint32_t corner, bool only_upwards)
{
    const EditMesh *mesh = &s->mesh;
    const uint32_t point = mesh->corners[corner].point, next = next_corner(corner);
    const uint32_t ahead = mesh->corners[next].point;
    const uint32_t behind = mesh->corners[next_corner(next)].point;
    if (!only_upwards || point < ahead || (mesh->on_border[point] && mesh->on_border[ahead]))
        enqueue_edge(s, point, ahead);
    if (!only_upwards && mesh->on_border[point] && mesh->on_border[behind])
        enqueue_edge(s, point, behind);
}

static void enqueue_all_edges(Simplifier *s)
{
    for (uint32_t i = 0; i < count_of(s->mesh.patch->indices); i++)
        if (s->mesh.corners[i].point != NONE)
            enqueue_edges_at(s, i, true);
}

Simplifier *simplifier_start(const LodSource *source, const Patch *patch, SimplifyOptions options)
{
    Simplifier *s = allocate(1, sizeof *s);
    s->mesh = edit_mesh_build(source, patch, options.pinned, options.exposed);
    s->cards = cards_find(&s->mesh);
    s->move_above = options.move_above;
    s->joined_until = source->setting->joined && !options.pinned
                          ? JOINED_UNTIL * source->setting->joined_radius / source->radius
                          : INFINITY;
    arrsetcap(s->steps, count_of(patch->indices));
    arrput(s->steps, (Step){0});
    enqueue_all_edges(s);
    for (uint32_t i = 0; i < count_of(s->cards); i++)
        enqueue(s, (Step){i, NONE, 0, 0}, cards_plan(s->cards, i).cost);
    return s;
}

void simplifier_free(Simplifier *simplifier)
{
    edit_mesh_free(&simplifier->mesh);
    arrfree(simplifier->cards);
    arrfree(simplifier->steps);
    free(simplifier);
}

static void free_joined_points(Simplifier *s)
{
    for (Point *point = s->mesh.points; point < s->mesh.points + s->mesh.point_count; point++) {
        point->kind = point->kind == POINT_JOINED ? POINT_FREE : point->kind;
        point->version++;
    }
    s->deviation = MAX(s->deviation, s->joined_until);
    s->joined_until = INFINITY;
    enqueue_all_edges(s);
}

// Each step is looked at closely when its turn comes, and waits again if it costs over `limit`.
static void try_card(Simplifier *s, Step step, float limit)
{
    const CardMerge merge = cards_plan(s->cards, step.a);
    if (merge.cost > limit) {
        enqueue(s, step, merge.cost);
        return;
    }
    cards_merge(&s->mesh, s->cards, merge);
    s->deviation = MAX(s->deviation, merge.cost);
}

static void try_edge(Simplifier *s, Step step, float limit)
{
    EditMesh *mesh = &s->mesh;
    const Point *a = &mesh->points[step.a], *b = &mesh->points[step.b];
    if (a->version + b->version != step.version)
        return;
    if (a->valence + b->valence > MAX_RING) { // the hub of a fan waits for its rim
        enqueue(s, step, 4 * limit);
        return;
    }
    Collapse collapse = collapse_estimate(mesh, step.a, step.b, s->move_above);
    Ring ring;
    collapse_examine(mesh, &collapse, &ring);
    const uint32_t lost = ring.count - ring.kept;
    if (lost == 0 || lost == mesh->triangle_count)
        return;
    if (!(collapse.cost <= limit)) {
        enqueue(s, step, collapse.cost);
        return;
    }
    collapse_apply(mesh, &collapse, &ring);
    mesh->on_border[collapse.to] |= mesh->on_border[collapse.from];
    s->deviation = MAX(s->deviation, collapse.cost);
    for (uint32_t i = 0; i < ring.kept; i++)
        enqueue_edges_at(s, ring.corners[i], false);
}

uint32_t simplifier_reduce(Simplifier *s, uint32_t goal, uint32_t enough)
{
    while (s->mesh.triangle_count > goal) {
        while (s->cheapest < BUCKETS && !s->firsts[s->cheapest])
            s->cheapest++;
        const float cost = s->cheapest < BUCKETS ? cost_of(s->cheapest) : INFINITY;
        const float next_cost = MIN(cost, s->joined_until);
        if (isinf(next_cost) ||
            (s->mesh.triangle_count <= enough && next_cost > 3 * s->deviation + 16 * LEAST_COST))
            break;
        if (cost >= s->joined_until) {
            free_joined_points(s);
            continue;
        }
        const float limit = cost_of(s->cheapest + 2);
        const Step step = dequeue(s);
        if (step.b == NONE)
            try_card(s, step, limit);
        else
            try_edge(s, step, limit);
    }
    return s->mesh.triangle_count;
}

Simplified simplifier_result(const Simplifier *simplifier)
{
    return (Simplified){edit_mesh_patch(&simplifier->mesh), MAX(simplifier->deviation, LEAST_COST)};
}
