#include "layout/cluster/split.h"

#include "base/parallel.h"
#include "base/random.h"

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

// Ties go by id, so that a row of a regular grid is cut in one place.
static bool comes_before(const SplitItem *a, const SplitItem *b, uint32_t axis)
{
    return a->key[axis] < b->key[axis] || (a->key[axis] == b->key[axis] && a->id < b->id);
}

// Hoare's selection ("Algorithm 65: Find", 1961). The pivot is random: meshes come sorted.
void split_items(SplitItem *items, uint32_t count, uint32_t first_count, float direction_weight)
{
    const uint32_t axis = widest_axis(items, count, direction_weight);
    Random random = {count};
    int64_t low = 0, high = (int64_t)count - 1;
    while (low < high) {
        const SplitItem pivot = items[low + random_below(&random, (uint32_t)(high - low + 1))];
        int64_t left = low, right = high;
        while (left <= right) {
            while (comes_before(&items[left], &pivot, axis))
                left++;
            while (comes_before(&pivot, &items[right], axis))
                right--;
            if (left <= right) {
                const SplitItem moved = items[left];
                items[left++] = items[right];
                items[right--] = moved;
            }
        }
        if (right < first_count)
            low = left;
        if (first_count < left)
            high = right;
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
    const uint32_t first_count = (count + run - 1) / run / 2 * run;
    split_items(items, count, first_count, 0);
    Halves halves = {{items, items + first_count}, {first_count, count - first_count}, run};
    if (count >= WORTH_A_THREAD) {
        parallel_for(2, split_half, &halves);
    } else {
        split_half(&halves, 0);
        split_half(&halves, 1);
    }
}
