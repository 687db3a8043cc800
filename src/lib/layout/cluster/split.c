#include "lib/layout/cluster/split.h"

#include "base/parallel.h"
#include "base/random.h"
#include "lib/layout/dispatch.h"

enum { VARIANCE_SAMPLES = 128, WORTH_A_THREAD = 32768 };

static uint32_t widest_axis(const SplitItem *items, uint32_t count, float direction_weight)
{
    const uint32_t stride = (count / VARIANCE_SAMPLES) | 1;
    float sums[6] = {0}, squares[6] = {0}, samples = 0;
    for (uint32_t i = 0; i < count; i += stride) {
        for (uint32_t axis = 0; axis < 6; axis++) {
            const float offset = items[i].key[axis] - items[0].key[axis];
            sums[axis] += offset;
            squares[axis] += offset * offset;
        }
        samples++;
    }
    float variances[6];
    uint32_t position = 0, direction = 3;
    for (uint32_t axis = 0; axis < 6; axis++) {
        variances[axis] = (squares[axis] - sums[axis] * sums[axis] / samples) / samples;
        uint32_t *best = axis < 3 ? &position : &direction;
        if (variances[axis] > variances[*best])
            *best = axis;
    }
    return variances[direction] * direction_weight > 1 ? direction : position;
}

// Moves the items that come before the pivot to the front, then the pivot, and returns its place.
// Lomuto's way, since it needs no branch. Ties go by id, so that a grid's row is cut in one place.
static uint32_t partition(SplitItem *items, uint32_t count, uint32_t pivot_place, uint32_t axis)
{
    const SplitItem pivot = items[pivot_place];
    const float limit = pivot.key[axis];
    items[pivot_place] = items[count - 1];
    uint32_t before = 0;
    for (uint32_t i = 0; i + 1 < count; i++) {
        const float key = items[i].key[axis];
        const SplitItem item = items[i];
        items[i] = items[before];
        items[before] = item;
        before += (uint32_t)(key < limit) | ((uint32_t) !(key > limit) & (item.id < pivot.id));
    }
    items[count - 1] = items[before];
    items[before] = pivot;
    return before;
}

// Hoare's selection ("Algorithm 65: Find", 1961). The pivot is random: meshes come sorted.
void split_items(SplitItem *items, uint32_t count, uint32_t first_count, float direction_weight)
{
    const uint32_t axis = widest_axis(items, count, direction_weight);
    Random random = {count};
    for (uint32_t low = 0, end = count; low < first_count && first_count < end;) {
        const uint32_t place =
            low + partition(items + low, end - low, random_below(&random, end - low), axis);
        if (place < first_count)
            low = place + 1;
        else
            end = place;
    }
}

typedef struct {
    SplitItem *items[2];
    uint32_t counts[2], run;
} Halves;

static void split_half(void *context, uint32_t side)
{
    const Halves *halves = context;
    split_into_runs(halves->items[side], halves->counts[side], halves->run);
}

void split_into_runs(SplitItem *items, uint32_t count, uint32_t run)
{
    if (count <= run)
        return;
    const uint32_t first_count = divide_rounding_up(count, run) / 2 * run;
    split_items(items, count, first_count, 0);
    Halves halves = {{items, items + first_count}, {first_count, count - first_count}, run};
    if (count >= WORTH_A_THREAD) {
        parallel_for(2, split_half, &halves);
    } else {
        split_half(&halves, 0);
        split_half(&halves, 1);
    }
}
