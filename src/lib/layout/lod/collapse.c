#include "lib/layout/lod/collapse.h"

// The quadrics give a root mean square distance. The largest is about this many times that.
static const float PEAK_PER_MEAN = 1.5f;
// A texture that slides shows less than an outline that moves.
static const float SLIDE_WEIGHT = 0.7f;
// Unit normals that are no further apart are those of a smooth surface.
static const float GENTLE_BEND = 0.35f;
// A point moves only if that leaves less than this share of the squared distance.
static const float WORTH_MOVING = 0.8f;

// The mean squared distance from the faces, plus that from the lines.
static Quadric merged_quadric(const EditMesh *mesh, uint32_t a, uint32_t b, uint32_t pose)
{
    const PointQuadrics *first = &mesh->quadrics[(size_t)a * mesh->pose_count + pose];
    const PointQuadrics *second = &mesh->quadrics[(size_t)b * mesh->pose_count + pose];
    const double area = first->faces.weight + second->faces.weight + 1e-30;
    const double length = first->lines.weight + second->lines.weight;
    Quadric sum = {0};
    quadric_add(&sum, &first->faces, 1 / area);
    quadric_add(&sum, &second->faces, 1 / area);
    if (length > 0) {
        const double scale = 1 / MAX(length, sqrt(area)); // so that faint lines count for little
        quadric_add(&sum, &first->lines, scale);
        quadric_add(&sum, &second->lines, scale);
    }
    return sum;
}

// Of the worst pose.
static float squared_distance(const EditMesh *mesh, const Quadric *quadrics, const vec3s *places)
{
    float worst = 0;
    for (uint32_t pose = 0; pose < mesh->pose_count; pose++)
        worst = glm_max(worst, quadric_at(&quadrics[pose], places[pose]));
    return worst;
}

// Where the point is in each pose if it goes to `place` in the first. Returns its position.
static vec3s places_after(const EditMesh *mesh, uint32_t point, vec3s place, vec3s *places)
{
    const vec3s position = source_unplace(mesh->source, source_of(mesh, point), place);
    for (uint32_t pose = 0; pose < mesh->pose_count; pose++)
        places[pose] = source_place(mesh->source, pose, source_of(mesh, point), position);
    return position;
}

Collapse collapse_estimate(const EditMesh *mesh, uint32_t a, uint32_t b, float move_above)
{
    const bool a_free = mesh->points[a].kind == POINT_FREE;
    const bool b_free = mesh->points[b].kind == POINT_FREE;
    if (!a_free && !b_free)
        return (Collapse){.cost = INFINITY};

    Quadric quadrics[MAX_POSES];
    quadrics[0] = merged_quadric(mesh, a, b, 0);
    for (uint32_t pose = 1; pose < mesh->pose_count; pose++)
        quadrics[pose] = merged_quadric(mesh, a, b, pose);
    const vec3s *at_a = &mesh->places[(size_t)a * mesh->pose_count];
    const vec3s *at_b = &mesh->places[(size_t)b * mesh->pose_count];
    const float to_a = b_free ? squared_distance(mesh, quadrics, at_a) : INFINITY;
    const float to_b = a_free ? squared_distance(mesh, quadrics, at_b) : INFINITY;
    Collapse best =
        to_a < to_b ? (Collapse){b, a, *at_a, false, to_a} : (Collapse){a, b, *at_b, false, to_b};

    const float length_squared = glms_vec3_distance2(*at_a, *at_b);
    if (a_free && b_free && best.cost > move_above * move_above * length_squared) {
        vec3s places[MAX_POSES];
        places[0] = quadric_minimum(quadrics, glms_vec3_center(*at_a, *at_b));
        if (mesh->source->placements)
            places_after(mesh, best.to, places[0], places);
        const float cost = squared_distance(mesh, quadrics, places);
        if (cost < WORTH_MOVING * best.cost)
            best = (Collapse){best.from, best.to, places[0], true, cost};
    }
    best.cost = PEAK_PER_MEAN * sqrtf(best.cost);
    return best;
}

static void gather_ring(const EditMesh *mesh, const Collapse *collapse, Ring *ring)
{
    const Corner *corners = mesh->corners;
    uint32_t lost[MAX_RING], lost_count = 0;
    ring->kept = 0;
    for (int end = 0; end < 2; end++) {
        const uint32_t point = end ? collapse->to : collapse->from;
        const uint32_t other = end ? collapse->from : collapse->to;
        for (uint32_t i = mesh->points[point].first_corner; i != NONE; i = corners[i].next) {
            if (corners[i].point == NONE)
                continue;
            const uint32_t next = next_corner(i);
            if (corners[next].point != other && corners[next_corner(next)].point != other)
                ring->corners[ring->kept++] = i;
            else if (end == 0)
                lost[lost_count++] = i;
        }
    }
    ring->count = ring->kept;
    for (uint32_t i = 0; i < lost_count; i++)
        ring->corners[ring->count++] = lost[i];
}

// Its triangle, starting at this corner.
static Triangle triangle_from(const EditMesh *mesh, uint32_t corner, uint32_t pose)
{
    const uint32_t next = next_corner(corner);
    return (Triangle){{place_of(mesh, mesh->corners[corner].point, pose),
                       place_of(mesh, mesh->corners[next].point, pose),
                       place_of(mesh, mesh->corners[next_corner(next)].point, pose)}};
}

// Collapses shrink what is convex, so that small and thin things would cover too few pixels. This
// shifts the point until the volume is what it was (Lindstrom and Turk, "Fast and Memory Efficient
// Polygonal Simplification", 1998).
static vec3s keep_volume(const EditMesh *mesh, const Ring *ring, vec3s place, float farthest)
{
    vec3s outward = glms_vec3_zero();
    float lost = 0;
    for (uint32_t i = 0; i < ring->count; i++) {
        const Triangle t = triangle_from(mesh, ring->corners[i], 0);
        const vec3s area = area_vector(t.corners[0], t.corners[1], t.corners[2]);
        outward = glms_vec3_add(outward, area);
        lost += glms_vec3_dot(area, glms_vec3_sub(t.corners[0], place));
    }
    const float length = glms_vec3_norm(outward);
    if (length < 1e-18f)
        return place;
    return v3_along(place, outward, glm_clamp(lost / length, -farthest, farthest) / length);
}

// How far `point` is from the triangles that survive, or any distance under `enough`.
static float distance_to_ring(const EditMesh *mesh, const Ring *ring, uint32_t pose, vec3s center,
                              vec3s point, float enough)
{
    float nearest = glms_vec3_distance(center, point);
    for (uint32_t i = 0; i < ring->kept && nearest > enough; i++) {
        Triangle t = triangle_from(mesh, ring->corners[i], pose);
        t.corners[0] = center;
        nearest = glm_min(nearest, triangle_distance(t, point));
    }
    return nearest;
}

// The point of a lost triangle that is not on the edge.
static uint32_t tip_of(const EditMesh *mesh, const Collapse *collapse, uint32_t corner)
{
    const uint32_t next = next_corner(corner);
    return mesh->corners[mesh->corners[next].point == collapse->to ? next_corner(next) : next]
        .point;
}

// A mean over the faces hides the loss of a tip or of a thin wall's corner, so the distance from
// the old points to the new surface counts too. What vanishes costs its width.
static float true_cost(const EditMesh *mesh, const Collapse *collapse, const Ring *ring,
                       uint32_t pose, vec3s center)
{
    const vec3s ends[] = {place_of(mesh, collapse->from, pose), place_of(mesh, collapse->to, pose)};
    float cost = collapse->cost;
    for (int i = 0; i < 2; i++)
        cost = glm_max(cost, distance_to_ring(mesh, ring, pose, center, ends[i], cost));
    for (uint32_t i = ring->kept; i < ring->count; i++) {
        const uint32_t tip = tip_of(mesh, collapse, ring->corners[i]);
        uint32_t left = mesh->points[tip].valence;
        for (uint32_t j = ring->kept; j < ring->count; j++)
            left -= tip_of(mesh, collapse, ring->corners[j]) == tip;
        if (left == 0)
            cost =
                glm_max(cost, 2 * triangle_thickness(triangle_from(mesh, ring->corners[i], pose)));
    }
    for (uint32_t i = 0; pose == 0 && i < ring->kept; i++) {
        const Triangle t = triangle_from(mesh, ring->corners[i], pose);
        const vec3s before = area_vector(t.corners[0], t.corners[1], t.corners[2]);
        const vec3s after = area_vector(center, t.corners[1], t.corners[2]);
        if (glms_vec3_dot(unit_or_zero(before), unit_or_zero(after)) < 0.1f) // it folds over
            cost = glm_max(cost, glm_min(glms_vec3_distance(t.corners[0], center),
                                         4 * sqrtf(glms_vec3_norm(before))));
    }
    return cost;
}

// The share of the way from `to` to `from` at which the point ends up.
static float share_of_edge(const EditMesh *mesh, const Collapse *collapse)
{
    const vec3s start = place_of(mesh, collapse->to, 0);
    const vec3s edge = glms_vec3_sub(place_of(mesh, collapse->from, 0), start);
    const float along = glms_vec3_dot(glms_vec3_sub(collapse->place, start), edge);
    return along > 0 ? glm_min(along / glms_vec3_norm2(edge), 1) : 0;
}

// The corner of a lost triangle that is at `to`.
static uint32_t corner_at_end(const EditMesh *mesh, const Collapse *collapse, uint32_t corner)
{
    const uint32_t next = next_corner(corner);
    return mesh->corners[next].point == collapse->to ? next : next_corner(next);
}

// The first UVs that a wedge of the ring has after the collapse.
static vec2s uv_after(const EditMesh *mesh, const Collapse *collapse, const Ring *ring,
                      uint32_t wedge)
{
    for (uint32_t i = ring->kept; i < ring->count; i++) {
        const uint32_t from = mesh->corners[ring->corners[i]].wedge;
        const uint32_t to = mesh->corners[corner_at_end(mesh, collapse, ring->corners[i])].wedge;
        if (wedge == from || wedge == to)
            return glms_vec2_lerp(mesh->wedges[to].uv[0], mesh->wedges[from].uv[0],
                                  share_of_edge(mesh, collapse));
    }
    return mesh->wedges[wedge].uv[0];
}

// How far the texture slides: from each old corner to where a new triangle shows the same UVs.
static float texture_slide(const EditMesh *mesh, const Collapse *collapse, const Ring *ring,
                           vec3s center)
{
    float slide = 0;
    for (uint32_t i = 0; i < ring->kept; i++) {
        const uint32_t corner = ring->corners[i], wedge = mesh->corners[corner].wedge;
        const vec2s start = uv_after(mesh, collapse, ring, wedge);
        const vec2s old = glms_vec2_sub(mesh->wedges[wedge].uv[0], start);
        const vec2s u =
            glms_vec2_sub(mesh->wedges[mesh->corners[next_corner(corner)].wedge].uv[0], start);
        const vec2s v = glms_vec2_sub(
            mesh->wedges[mesh->corners[next_corner(next_corner(corner))].wedge].uv[0], start);
        const float area = glms_vec2_cross(u, v);
        const float b = glms_vec2_cross(old, v) / area, c = glms_vec2_cross(u, old) / area;
        if (!(MIN(b, c) > -0.1f && b + c < 1.1f)) // another triangle shows them, or none does
            continue;
        Triangle t = triangle_from(mesh, corner, 0);
        const vec3s before = t.corners[0];
        t.corners[0] = center;
        const float distance = glms_vec3_distance(before, triangle_point(t, v3(1 - b - c, b, c)));
        slide = glm_max(slide, glm_min(distance, 4 * triangle_thickness(t)));
    }
    return slide > 1e-5f ? slide : 0; // less is rounding
}

static float normal_difference(const EditMesh *mesh, uint32_t a, uint32_t b)
{
    return glms_vec3_distance(mesh->wedges[mesh->corners[a].wedge].normal,
                              mesh->wedges[mesh->corners[b].wedge].normal);
}

// How far a sharp bend of the normals spreads, as at the hem of a cloth whose two sides share their
// vertices. The surface may not move at all.
static float bend_spread(const EditMesh *mesh, const Collapse *collapse, const Ring *ring,
                         vec3s center)
{
    float along_edge = 0, spread = 0;
    for (uint32_t i = ring->kept; i < ring->count; i++)
        along_edge =
            glm_max(along_edge, normal_difference(mesh, ring->corners[i],
                                                  corner_at_end(mesh, collapse, ring->corners[i])));
    for (uint32_t i = 0; i < ring->kept; i++) {
        const uint32_t corner = ring->corners[i], next = next_corner(corner);
        const float bend =
            glm_max(along_edge, glm_max(normal_difference(mesh, corner, next),
                                        normal_difference(mesh, corner, next_corner(next))));
        if (bend <= GENTLE_BEND)
            continue;
        Triangle t = triangle_from(mesh, corner, 0);
        const float before = triangle_thickness(t);
        t.corners[0] = center;
        spread = glm_max(spread, 2 * (bend - GENTLE_BEND) * (triangle_thickness(t) - before));
    }
    return spread;
}

void collapse_examine(const EditMesh *mesh, Collapse *collapse, Ring *ring)
{
    gather_ring(mesh, collapse, ring);
    vec3s places[MAX_POSES];
    ring->position = mesh->points[collapse->to].position;
    for (uint32_t pose = 0; pose < mesh->pose_count; pose++)
        places[pose] = place_of(mesh, collapse->to, pose);
    if (collapse->moves) {
        const vec3s place = keep_volume(mesh, ring, collapse->place, 2 * collapse->cost);
        ring->position = places_after(mesh, collapse->to, place, places);
    }
    for (uint32_t pose = 0; pose < mesh->pose_count; pose++)
        collapse->cost = true_cost(mesh, collapse, ring, pose, places[pose]);
    collapse->cost = glm_max(collapse->cost, bend_spread(mesh, collapse, ring, places[0]));
    if (mesh->source->setting->uses_uvs)
        collapse->cost =
            glm_max(collapse->cost, SLIDE_WEIGHT * texture_slide(mesh, collapse, ring, places[0]));
}

// Mixes one wedge into another, unless that would smear a sharp bend, or a narrow band between two
// colours, over the triangles beside it. `area` is that of the lost triangle between them.
static bool merge_wedges(EditMesh *mesh, uint32_t from, uint32_t to, float share, float area)
{
    const Vertex *lost = &mesh->wedges[from];
    Vertex *kept = &mesh->wedges[to];
    const float lost_area = mesh->wedge_areas[from], kept_area = mesh->wedge_areas[to];
    const bool flat = glms_vec3_norm2(lost->normal) == 0 || glms_vec3_norm2(kept->normal) == 0;
    if (!flat && glms_vec3_dot(lost->normal, kept->normal) < 0.6f)
        return false;
    bool differ = false;
    for (int i = 0; i < 4; i++)
        differ |= abs(lost->color[i] - kept->color[i]) > COLOR_ONE / 8;
    if (differ && area < 0.04f * MIN(lost_area, kept_area))
        return false;

    mesh->wedge_areas[to] = MAX(lost_area + kept_area - 4 * area, MAX(lost_area, kept_area));
    const float weight = lost_area > 0 ? lost_area / (lost_area + kept_area) : 0;
    mesh->bends[to] = glms_vec4_lerp(mesh->bends[to], mesh->bends[from], weight);
    if (share > 0 || differ) {
        if (!flat)
            kept->normal =
                unit_or_zero(glms_vec3_lerp(kept->normal, lost->normal, (weight + share) / 2));
        if (glms_vec3_norm2(kept->normal) == 0 && !flat)
            kept->normal = lost->normal;
        for (int i = 0; i < 4; i++)
            kept->color[i] = (uint16_t)(glm_lerp(kept->color[i], lost->color[i], weight) + 0.5f);
    }
    for (int i = 0; share > 0 && i < 2; i++)
        kept->uv[i] = glms_vec2_lerp(kept->uv[i], lost->uv[i], share);
    return true;
}

// A wedge that no lost triangle leads away from moves along unchanged, so a triangle never
// interpolates between two UV islands.
static void join_wedges(EditMesh *mesh, const Collapse *collapse, const Ring *ring)
{
    Corner *corners = mesh->corners;
    const float share = collapse->moves ? MAX(share_of_edge(mesh, collapse), 1e-6f) : 0;
    for (uint32_t i = ring->kept; i < ring->count; i++) {
        const uint32_t corner = ring->corners[i];
        const uint32_t from = corners[corner].wedge;
        const uint32_t to = corners[corner_at_end(mesh, collapse, corner)].wedge;
        const float area = triangle_area(triangle_from(mesh, corner, 0));
        if (from == to || !merge_wedges(mesh, from, to, share, area))
            continue;
        for (uint32_t j = 0; j < ring->count; j++)
            if (corners[ring->corners[j]].wedge == from)
                corners[ring->corners[j]].wedge = to;
    }
}

void collapse_apply(EditMesh *mesh, const Collapse *collapse, const Ring *ring)
{
    join_wedges(mesh, collapse, ring);
    for (uint32_t i = ring->kept; i < ring->count; i++)
        edit_mesh_remove(mesh, ring->corners[i] / 3);

    Point *from = &mesh->points[collapse->from], *to = &mesh->points[collapse->to];
    from->first_corner = to->first_corner = NONE;
    from->valence = 0;
    from->version++;
    to->valence = ring->kept;
    to->exposed += from->exposed;
    for (uint32_t i = 0; i < ring->kept; i++) {
        Corner *corner = &mesh->corners[ring->corners[i]];
        corner->point = collapse->to;
        corner->next = to->first_corner;
        to->first_corner = ring->corners[i];
    }
    edit_mesh_move(mesh, collapse->to, ring->position);
    for (size_t pose = 0; pose < mesh->pose_count; pose++) {
        const PointQuadrics *lost =
            &mesh->quadrics[(size_t)collapse->from * mesh->pose_count + pose];
        PointQuadrics *kept = &mesh->quadrics[(size_t)collapse->to * mesh->pose_count + pose];
        quadric_add(&kept->faces, &lost->faces, 1);
        quadric_add(&kept->lines, &lost->lines, 1);
    }
}
