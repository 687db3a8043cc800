#include "lib/layout/spatial_order.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/random.h"
#include "lib/layout/dispatch.h"

enum { AXIS_SAMPLES = 256, FEWEST_FOR_A_THREAD = 16384 };

typedef struct {
    Site *sites;
    uint32_t count, leaf_size;
} Part;

static int longest_axis(Part part)
{
    Box box = box_empty();
    for (uint32_t i = 0; i < part.count; i += 1 + part.count / AXIS_SAMPLES)
        box = box_with(box, part.sites[i].position);
    const vec3s extent = box_extent(box);
    return extent.x >= MAX(extent.y, extent.z) ? 0 : extent.y >= extent.z ? 1 : 2;
}

// Moves the sites that lie below `limit` to the front, without a branch to mispredict.
static uint32_t partition(Site *sites, uint32_t count, int axis, float limit)
{
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Site site = sites[i];
        sites[i] = sites[below];
        sites[below] = site;
        below += site.position.raw[axis] < limit;
    }
    return below;
}

// Quickselect: afterwards no site before `split` lies above one after it.
static void split_at(Site *sites, uint32_t count, uint32_t split, int axis)
{
    Random random = {count};
    while (split > 0 && split < count) {
        const float pivot = sites[random_below(&random, count)].position.raw[axis];
        uint32_t below = partition(sites, count, axis, pivot);
        if (below == 0) { // the pivot is the least: step over its equals
            below = partition(sites, count, axis, nextafterf(pivot, INFINITY));
            if (below == 0 || split <= below)
                return;
        }
        if (split < below) {
            count = below;
        } else {
            sites += below;
            count -= below;
            split -= below;
        }
    }
}

static void order_part(void *parts, uint32_t index)
{
    const Part part = ((const Part *)parts)[index];
    if (part.count <= part.leaf_size)
        return;
    const uint32_t split = divide_rounding_up(part.count, part.leaf_size) / 2 * part.leaf_size;
    split_at(part.sites, part.count, split, longest_axis(part));

    Part halves[] = {{part.sites, split, part.leaf_size},
                     {part.sites + split, part.count - split, part.leaf_size}};
    if (part.count >= FEWEST_FOR_A_THREAD) {
        parallel_for(2, order_part, halves);
    } else {
        order_part(halves, 0);
        order_part(halves, 1);
    }
}

void spatial_order(Site *sites, uint32_t count, uint32_t leaf_size)
{
    order_part(&(Part){sites, count, leaf_size}, 0);
}
