#include "lib/layout/lod/cards.h"

#include "lib/layout/cluster/split.h"

enum { FEWEST_CARDS = 6, MAX_CARD_TRIANGLES = 32, SEARCHED = 16 };

// One card among many may move by several times the error, and the picture stays much the same.
static const float COST_PER_DISTANCE = 0.15f;

// Collects the points that are connected to `first`, as far as there is room.
static bool walk_part(const EditMesh *mesh, uint32_t first, bool *seen, Card *card)
{
    *card = (Card){.points = {first}, .point_count = 1};
    for (uint32_t i = 0; i < card->point_count; i++) {
        const Point *point = &mesh->points[card->points[i]];
        seen[card->points[i]] = true;
        if (point->kind != POINT_FREE || point->valence > MAX_CARD_TRIANGLES)
            return false;
        for (uint32_t c = point->first_corner; c != NONE; c = mesh->corners[c].next) {
            for (uint32_t other = next_corner(c); other != c; other = next_corner(other)) {
                uint32_t j = 0;
                while (j < card->point_count && card->points[j] != mesh->corners[other].point)
                    j++;
                if (j == MAX_CARD_POINTS ||
                    (j == card->point_count && seen[mesh->corners[other].point]))
                    return false;
                card->points[j] = mesh->corners[other].point;
                card->point_count = MAX(card->point_count, j + 1);
            }
        }
    }
    return true;
}

// False for a solid, and for a long thin strip, which would grow far too long.
static bool measure_card(const EditMesh *mesh, Card *card)
{
    Box box = box_empty();
    bool open = false;
    float volume = 0;
    vec3s first_side = glms_vec3_zero(); // the sides of a closed card cancel in the sum
    const vec3s origin = place_of(mesh, card->points[0], 0);
    for (uint32_t i = 0; i < card->point_count; i++) {
        box = box_with(box, place_of(mesh, card->points[i], 0));
        const Point *point = &mesh->points[card->points[i]];
        for (uint32_t c = point->first_corner; c != NONE; c = mesh->corners[c].next) {
            const Triangle t = triangle_at(mesh, c / 3, 0);
            card->area += triangle_area(t) / 3;
            const vec3s area = area_vector(t.corners[0], t.corners[1], t.corners[2]);
            card->normal = glms_vec3_add(card->normal, area);
            first_side = v3_along(first_side, area, glms_vec3_dot(first_side, area) < 0 ? -1 : 1);
            volume += glms_vec3_dot(area, glms_vec3_sub(t.corners[0], origin)) / 18;
        }
        open |= mesh->on_border[card->points[i]];
    }
    card->center = box_center(box);
    card->two_sided =
        !open ||
        source_paint(mesh->source, source_of(mesh, card->points[0]))->material.double_sided;
    card->normal = unit_or_zero(open ? card->normal : first_side);
    const bool sheet = open || fabsf(volume) < 0.005f * card->area * sqrtf(card->area);
    return sheet && card->area > 0.05f * glms_vec3_distance2(box.low, box.high);
}

Card *cards_find(EditMesh *mesh)
{
    if (mesh->source->placements) // its points must stay near their vertices
        return NULL;
    Card *found = NULL, *cards = NULL;
    SplitItem *items = NULL;
    bool *seen = allocate(mesh->point_count, sizeof *seen);
    for (uint32_t i = 0; i < mesh->point_count; i++) {
        Card card;
        if (!seen[i] && walk_part(mesh, i, seen, &card) && measure_card(mesh, &card)) {
            arrput(items, split_item(card.center, glms_vec3_zero(), count_of(found)));
            arrput(found, card);
        }
    }
    const uint32_t count = count_of(found) >= FEWEST_CARDS ? count_of(found) : 0;
    if (count > 0)
        split_into_runs(items, count, 1);
    for (uint32_t i = 0; i < count; i++) {
        Card card = found[items[i].id];
        card.before = i > 0 ? i - 1 : NONE;
        card.after = i + 1 < count ? i + 1 : NONE;
        for (uint32_t j = 0; j < card.point_count; j++)
            mesh->points[card.points[j]].kind = POINT_OF_CARD;
        arrput(cards, card);
    }
    free(seen);
    arrfree(items);
    arrfree(found);
    return cards;
}

CardMerge cards_plan(const Card *cards, uint32_t card)
{
    const Card *own = &cards[card];
    CardMerge best = {card, NONE, INFINITY};
    for (int side = 0; side < 2; side++) {
        uint32_t i = side ? own->after : own->before;
        for (int step = 0; step < SEARCHED && i != NONE; step++) {
            const float alike = glms_vec3_dot(own->normal, cards[i].normal);
            const float unlike = own->two_sided ? 0.3f * (1 - fabsf(alike)) : 1 - alike;
            const float distance = glms_vec3_distance(own->center, cards[i].center) +
                                   (0.3f + 2 * unlike) * sqrtf(own->area + cards[i].area);
            if (COST_PER_DISTANCE * distance < best.cost)
                best = (CardMerge){card, i, COST_PER_DISTANCE * distance};
            i = side ? cards[i].after : cards[i].before;
        }
    }
    return best;
}

void cards_merge(EditMesh *mesh, Card *cards, CardMerge merge)
{
    Card *lost = &cards[merge.card], *kept = &cards[merge.partner];
    for (uint32_t i = 0; i < lost->point_count; i++)
        for (uint32_t c = mesh->points[lost->points[i]].first_corner; c != NONE;
             c = mesh->corners[c].next)
            if (mesh->corners[c].point != NONE)
                edit_mesh_remove(mesh, c / 3);
    if (lost->before != NONE)
        cards[lost->before].after = lost->after;
    if (lost->after != NONE)
        cards[lost->after].before = lost->before;

    const float area = lost->area + kept->area, growth = sqrtf(area / kept->area);
    const vec3s center = glms_vec3_lerp(kept->center, lost->center, lost->area / area);
    for (uint32_t i = 0; i < kept->point_count; i++) {
        const uint32_t point = kept->points[i];
        const vec3s place =
            v3_along(center, glms_vec3_sub(place_of(mesh, point, 0), kept->center), growth);
        edit_mesh_move(mesh, point, source_unplace(mesh->source, source_of(mesh, point), place));
    }
    kept->center = center;
    kept->area = area;
    lost->area = 0;
}
