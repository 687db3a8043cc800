// Cards are small loose sheets, such as leaves. Collapsing their edges would only shrink them, so
// one card takes the place of two, and grows to the area of both (after Cook, Halstead, Planck and
// Ryu, "Stochastic Simplification of Aggregate Detail", 2007).
#pragma once

#include "lib/layout/lod/edit_mesh.h"

enum { MAX_CARD_POINTS = 16 };

typedef struct {
    uint32_t points[MAX_CARD_POINTS], point_count;
    vec3s center, normal;
    bool two_sided;
    float area;             // 0 once it is gone
    uint32_t before, after; // the nearest cards left in the array, or NONE
} Card;

// Marks the cards' points. Returns an stb_ds array in which neighbours are near each other.
Card *cards_find(EditMesh *mesh);

typedef struct {
    uint32_t card, partner;
    float cost; // comparable to a collapse's; infinite for the last card
} CardMerge;

CardMerge cards_plan(const Card *cards, uint32_t card);
void cards_merge(EditMesh *mesh, Card *cards, CardMerge merge);
