// Collapsing edges eats a tree's leaves and leaves it bald. Here whole cards go instead, and their
// neighbours grow by the area that went (Cook, Halstead, Planck and Ryu, "Stochastic
// Simplification of Aggregate Detail", 2007).
#include "lib/layout/cluster/split.h"
#include "lib/layout/lod/draft.h"

enum { MAX_CARD_TRIANGLES = 8, MIN_CARDS = 6 };

typedef struct {
    float area;
    uint32_t triangle_count;
    bool open, pinned;
} Part;

static uint32_t part_of(const Surface *source, uint32_t vertex)
{
    return source->links[vertex].part;
}

static Part *describe_parts(const Surface *source)
{
    const Patch *patch = source->patch;
    Part *parts = allocate(count_of(patch->vertices), sizeof *parts);
    for (uint32_t i = 0; i < count_of(patch->vertices); i++) {
        parts[part_of(source, i)].open |= source->links[i].on_border;
        parts[part_of(source, i)].pinned |= source->links[i].pinned;
    }
    for (uint32_t i = 0; i < patch_triangle_count(patch); i++) {
        Part *part = &parts[part_of(source, patch_corners(patch, i)[0])];
        if (++part->triangle_count <= MAX_CARD_TRIANGLES)
            part->area += triangle_area(patch_triangle(patch, i));
    }
    return parts;
}

// Four triangles that enclose nothing are a card with a back.
static bool may_be_card(const Part *part)
{
    return (part->open || part->triangle_count <= 4) && !part->pinned && part->area > 0 &&
           part->triangle_count <= MAX_CARD_TRIANGLES;
}

Cards cards_find(const Surface *source)
{
    const uint32_t vertex_count = count_of(source->patch->vertices);
    Part *parts = describe_parts(source);
    float *areas = NULL;
    for (uint32_t i = 0; i < vertex_count; i++)
        if (may_be_card(&parts[i]))
            arrput(areas, parts[i].area);

    Cards cards = {0};
    if (count_of(areas) >= MIN_CARDS) {
        qsort(areas, count_of(areas), sizeof *areas, compare_floats);
        const float largest = 6 * areas[count_of(areas) / 2]; // a wall among windows is no card
        cards.areas = allocate(vertex_count, sizeof *cards.areas);
        for (uint32_t i = 0; i < vertex_count; i++) {
            if (may_be_card(&parts[i]) && parts[i].area <= largest) {
                cards.areas[i] = parts[i].area;
                cards.triangle_count += parts[i].triangle_count;
            }
        }
    }
    arrfree(areas);
    free(parts);
    return cards;
}

typedef struct {
    Box box;
    vec3s center; // where it goes
    float growth; // 0 if it is dropped
} Fate;

// Divides the cards into as many neighbourhoods as may stay. The largest in each stands for all.
static void choose_survivors(SplitItem *items, uint32_t count, uint32_t survivors,
                             const float *areas, Fate *fates)
{
    if (survivors > 1) {
        const uint32_t first = (uint32_t)((uint64_t)count * (survivors / 2) / survivors);
        split_items(items, count, first, 0);
        choose_survivors(items, first, survivors / 2, areas, fates);
        choose_survivors(items + first, count - first, survivors - survivors / 2, areas, fates);
        return;
    }
    uint32_t largest = items[0].id;
    float total = 0;
    vec3s moment = glms_vec3_zero();
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t card = items[i].id;
        total += areas[card];
        moment = v3_along(moment, box_center(fates[card].box), areas[card]);
        if (areas[card] > areas[largest])
            largest = card;
    }
    // Only half way to their middle, or the crown would shrink with every level.
    fates[largest].center =
        glms_vec3_center(glms_vec3_divs(moment, total), box_center(fates[largest].box));
    fates[largest].growth = sqrtf(total / areas[largest]);
}

static Fate *decide_fates(const Surface *source, const Cards *cards, float share)
{
    const Patch *patch = source->patch;
    Fate *fates = allocate(count_of(patch->vertices), sizeof *fates);
    for (uint32_t i = 0; i < count_of(patch->vertices); i++) {
        Box *box = &fates[part_of(source, i)].box;
        *box = box_with(part_of(source, i) == i ? box_empty() : *box, patch->vertices[i].position);
    }
    SplitItem *items = NULL;
    for (uint32_t i = 0; i < count_of(patch->vertices); i++)
        if (cards->areas[i] > 0)
            arrput(items, split_item(box_center(fates[i].box), glms_vec3_zero(), i));
    if (items)
        choose_survivors(items, count_of(items), (uint32_t)(share * (float)count_of(items)),
                         cards->areas, fates);
    arrfree(items);
    return fates;
}

uint32_t *cards_thin(Draft *draft, const Surface *source, const Cards *cards, float share,
                     const Confines *confines)
{
    Patch *shape = &draft->shape;
    Fate *fates = decide_fates(source, cards, share);
    for (uint32_t i = 0; i < count_of(shape->vertices); i++) {
        const Fate *fate = &fates[part_of(source, i)];
        if (fate->growth <= 1)
            continue;
        vec3s *position = &shape->vertices[i].position;
        const vec3s offset = glms_vec3_sub(*position, box_center(fate->box));
        *position = confine(confines, v3_along(fate->center, offset, fate->growth));
    }

    uint32_t *survivors = NULL, others = 0;
    for (uint32_t i = 0; i < count_of(shape->indices); i++) {
        const uint32_t vertex = shape->indices[i], part = part_of(source, vertex);
        if (cards->areas[part] == 0)
            shape->indices[others++] = vertex;
        else if (fates[part].growth > 0)
            arrput(survivors, source->links[vertex].point);
    }
    arrsetlen(shape->indices, others);
    free(fates);
    return survivors;
}

// Each lost leaf may be near another, and still the crown thins. Spread along the mesh's outline,
// the lost area is a band this wide.
float cards_baldness(const Draft *draft, const Surface *source, const Cards *cards,
                     const Confines *confines)
{
    const Patch *shape = &draft->shape;
    float lost = 0;
    for (uint32_t i = 0; i < count_of(shape->vertices); i++)
        lost += cards->areas[i];
    for (uint32_t i = 0; i < patch_triangle_count(shape); i++)
        if (cards->areas[part_of(source, patch_corners(shape, i)[0])] > 0)
            lost -= triangle_area(patch_triangle(shape, i));
    const float seen = 0.5f * lost; // the mean projection of a flat sheet
    return fminf(fmaxf(seen, 0) / (2 * GLM_PIf * confines->radius), confines->radius);
}
