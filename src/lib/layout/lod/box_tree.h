// Finds which of many boxes a given box overlaps.
#pragma once

#include <stdint.h>

#include "base/maths.h"

// A complete binary tree: node i has the children 2i and 2i + 1, and the root is node 1.
typedef struct {
    Box *nodes;
    uint32_t *items; // per leaf: its place among the boxes that the tree was built from
    uint32_t first_leaf;
} BoxTree;

BoxTree box_tree_build(const Box *boxes, uint32_t count);
void box_tree_free(BoxTree *tree);

// Replaces the contents of `found`, an stb_ds array. Boxes that only touch count too.
void box_tree_find(const BoxTree *tree, Box box, uint32_t **found);

static inline Box box_grown(Box box, float margin)
{
    return (Box){glms_vec3_subs(box.low, margin), glms_vec3_adds(box.high, margin)};
}

static inline bool boxes_overlap(const Box *a, const Box *b)
{
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y &&
           b->low.y <= a->high.y && a->low.z <= b->high.z && b->low.z <= a->high.z;
}
