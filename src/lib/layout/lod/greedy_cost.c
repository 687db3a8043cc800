// What moving a point onto a neighbour does to the outline, to seams and to paint, each as the
// width of what changes, so that they compare.
#include "lib/layout/lod/greedy.h"

// One triangle of the ring, with the moving point first.
typedef struct {
    Triangle triangle;
    Plane plane;
    float area;
    uint32_t points[3], wedges[3];
    float seam_width; // the most that can change colour along the edge to points[1]
    bool open[2];     // the edges to points[1] and points[2]
} Blade;

static const Chart *chart_of(const EditedMesh *mesh, uint32_t wedge)
{
    return &mesh->source->charts[mesh->source->links[wedge].chart];
}

static void describe_blades(const EditedMesh *mesh, const Ring *ring, Blade *blades)
{
    for (uint32_t i = 0; i < ring->count; i++) {
        Blade *blade = &blades[i];
        for (uint32_t j = 0, corner = ring->corners[i]; j < 3; j++, corner = next_corner(corner)) {
            blade->points[j] = mesh->corners[corner].point;
            blade->wedges[j] = mesh->corners[corner].wedge;
        }
        blade->triangle = triangle_of(mesh->vertices, blade->points);
        blade->plane = plane_of(&blade->triangle);
        blade->area = triangle_area(blade->triangle);
        blade->seam_width = 0;
        blade->open[0] = blade->open[1] = true;
    }
    for (Blade *blade = blades; blade < blades + ring->count; blade++) {
        for (Blade *other = blades; other < blades + ring->count; other++) {
            if (other->points[2] != blade->points[1])
                continue;
            blade->open[0] = other->open[1] = false;
            if (other->wedges[0] != blade->wedges[0] || other->wedges[2] != blade->wedges[1])
                blade->seam_width = glm_max(chart_of(mesh, blade->wedges[0])->width,
                                            chart_of(mesh, other->wedges[0])->width);
        }
    }
}

uint32_t wedge_after(const EditedMesh *mesh, const Ring *ring, uint32_t corner, uint32_t target)
{
    const uint32_t wedge = mesh->corners[corner].wedge;
    for (uint32_t i = 0; i < ring->count; i++) {
        if (mesh->corners[ring->corners[i]].wedge != wedge)
            continue;
        const uint32_t second = next_corner(ring->corners[i]), third = next_corner(second);
        if (mesh->corners[second].point == target)
            return mesh->corners[second].wedge;
        if (mesh->corners[third].point == target)
            return mesh->corners[third].wedge;
    }
    return wedge;
}

// The width of the strip that an edge sweeps when its first end moves to `to`.
static float sweep(const Blade *blade, int end, vec3s to)
{
    return 2 * triangle_thickness(
                   (Triangle){{blade->triangle.corners[0], blade->triangle.corners[end], to}});
}

// How far the paint slides when the blade is stretched to `to` and gets the wedge's paint there.
// A result under `known` may be too low, since it no longer matters.
static float paint_cost(const EditedMesh *mesh, const Blade *blade, vec3s to, uint32_t wedge,
                        float known)
{
    const Look expected =
        look_between(mesh->vertices, blade->wedges, plane_weights(&blade->plane, to));
    const Look given = look_of(&mesh->vertices[wedge]);
    const Chart *chart = chart_of(mesh, wedge);
    const PaintGap gap = paint_gap(expected, given, chart);
    if (gap.slide <= known && gap.contrast == 0)
        return 0;
    const Triangle after = {{to, blade->triangle.corners[1], blade->triangle.corners[2]}};
    const float width = 2 * triangle_thickness(after);
    return glm_min(glm_max(gap.slide, gap.contrast * width), width);
}

static float stretch_cost(const EditedMesh *mesh, const Blade *blade, vec3s to)
{
    const vec3s *corners = blade->triangle.corners;
    const Triangle after = {{to, corners[1], corners[2]}};
    const vec3s area =
        glms_vec3_cross(glms_vec3_sub(corners[1], to), glms_vec3_sub(corners[2], to));
    const float twice_area = glms_vec3_norm(area);
    // The height of the tetrahedron between the old triangle and the new, over the larger one.
    float cost = fabsf(glms_vec3_dot(blade->plane.normal, glms_vec3_sub(to, corners[0])));
    if (twice_area > 2 * blade->area)
        cost *= 2 * blade->area / twice_area;
    const bool folds = glms_vec3_dot(area, blade->plane.normal) <= 0.2f * twice_area;
    if (folds) // over, or to a line
        cost = glm_max(cost,
                       2 * triangle_thickness(after) + 0.01f * glms_vec3_distance(to, corners[0]));
    if (blade->seam_width > cost)
        cost = glm_max(cost, glm_min(sweep(blade, 1, to), blade->seam_width));
    for (int end = 1; end <= 2; end++)
        if (blade->open[end - 1])
            cost = glm_max(cost, mesh->border_weight * sweep(blade, end, to));
    return cost;
}

static bool vanishes(const Blade *blade, uint32_t target)
{
    return blade->points[1] == target || blade->points[2] == target;
}

// How far the moving point is from what is left, and any point that loses its last triangle.
static float loss_cost(const EditedMesh *mesh, const Blade *blades, uint32_t count, uint32_t target,
                       float known)
{
    const vec3s from = blades[0].triangle.corners[0], to = mesh->vertices[target].position;
    float nearest = glms_vec3_distance(from, to), orphaned = 0;
    uint32_t gone = 0;
    for (uint32_t i = 0; i < count; i++)
        gone += vanishes(&blades[i], target);
    for (const Blade *blade = blades; blade < blades + count; blade++) {
        const vec3s *corners = blade->triangle.corners;
        const int third = blade->points[1] == target ? 2 : 1;
        if (!vanishes(blade, target) && nearest > known)
            nearest = glm_min(
                nearest, distance_to_triangle(&(Triangle){{to, corners[1], corners[2]}}, from));
        else if (gone == count && mesh->points[blade->points[third]].corner_count <= gone)
            orphaned = glm_max(orphaned, glms_vec3_distance(corners[third], to));
    }
    return glm_max(nearest, orphaned);
}

typedef struct {
    uint32_t target;
    float cost; // to the shape
} Candidate;

static Candidate make_candidate(const EditedMesh *mesh, const Blade *blades, uint32_t count,
                                uint32_t target)
{
    const vec3s to = mesh->vertices[target].position;
    // Among free moves the shortest goes first, which keeps triangles well shaped.
    float cost = 1e-4f * glms_vec3_distance(to, blades[0].triangle.corners[0]);
    for (uint32_t i = 0; i < count; i++)
        if (!vanishes(&blades[i], target))
            cost = glm_max(cost, stretch_cost(mesh, &blades[i], to));
    return (Candidate){target, cost};
}

// Stops counting at `limit`.
static float full_cost(const EditedMesh *mesh, const Ring *ring, const Blade *blades,
                       Candidate candidate, float limit)
{
    const uint32_t target = candidate.target;
    const vec3s to = mesh->vertices[target].position;
    float cost = candidate.cost;
    for (uint32_t i = 0; mesh->source->has_paint && i < ring->count && cost < limit; i++)
        if (!vanishes(&blades[i], target))
            cost =
                glm_max(cost, paint_cost(mesh, &blades[i], to,
                                         wedge_after(mesh, ring, ring->corners[i], target), cost));
    return cost < limit ? glm_max(cost, loss_cost(mesh, blades, ring->count, target, cost)) : cost;
}

float choose_target(const EditedMesh *mesh, const Ring *ring, uint32_t *target)
{
    Blade blades[MAX_RING];
    describe_blades(mesh, ring, blades);
    Candidate candidates[2 * MAX_RING]; // the cheapest first, so that few need their full cost
    uint32_t count = 0;
    for (uint32_t i = 0; i < ring->count; i++) {
        for (int end = 1; end <= (blades[i].open[1] ? 2 : 1); end++) {
            const Candidate made = make_candidate(mesh, blades, ring->count, blades[i].points[end]);
            uint32_t at = count++;
            for (; at > 0 && candidates[at - 1].cost > made.cost; at--)
                candidates[at] = candidates[at - 1];
            candidates[at] = made;
        }
    }
    float best = INFINITY;
    for (uint32_t i = 0; i < count && candidates[i].cost < best; i++) {
        const float cost = full_cost(mesh, ring, blades, candidates[i], best);
        if (cost < best) {
            best = cost;
            *target = candidates[i].target;
        }
    }
    return best;
}
