#include "lib/layout/lod/box_tree.h"

#include "base/memory.h"
#include "lib/layout/cluster/split.h"

// Fills the node and all below it, which have room for `room` items.
static void fill_node(BoxTree *tree, const Box *boxes, uint32_t node, uint32_t room,
                      SplitItem *items, uint32_t count)
{
    if (count == 0) {
        tree->nodes[node] = box_empty();
    } else if (room == 1) {
        tree->nodes[node] = boxes[items->id];
        tree->items[node - tree->first_leaf] = items->id;
    } else {
        const uint32_t left = (count + 1) / 2;
        if (count > 2)
            split_items(items, count, left, 0);
        fill_node(tree, boxes, 2 * node, room / 2, items, left);
        fill_node(tree, boxes, 2 * node + 1, room / 2, items + left, count - left);
        tree->nodes[node] = box_union(tree->nodes[(size_t)2 * node], tree->nodes[2 * node + 1]);
    }
}

BoxTree box_tree_build(const Box *boxes, uint32_t count)
{
    uint32_t room = 1;
    while (room < count)
        room *= 2;
    BoxTree tree = {allocate(room, 2 * sizeof(Box)), allocate(room, sizeof(uint32_t)), room};
    SplitItem *items = allocate(count, sizeof *items);
    for (uint32_t i = 0; i < count; i++)
        items[i] = split_item(box_center(boxes[i]), glms_vec3_zero(), i);
    fill_node(&tree, boxes, 1, room, items, count);
    free(items);
    return tree;
}

void box_tree_free(BoxTree *tree)
{
    free(tree->nodes);
    free(tree->items);
}

static void search(const BoxTree *tree, uint32_t node, const Box *box, uint32_t **found)
{
    if (!boxes_overlap(&tree->nodes[node], box) || box_is_empty(tree->nodes[node]))
        return;
    if (node >= tree->first_leaf) {
        arrput(*found, tree->items[node - tree->first_leaf]);
    } else {
        search(tree, 2 * node, box, found);
        search(tree, 2 * node + 1, box, found);
    }
}

void box_tree_find(const BoxTree *tree, Box box, uint32_t **found)
{
    if (*found)
        stbds_header(*found)->length = 0;
    if (tree->nodes)
        search(tree, 1, &box, found);
}
