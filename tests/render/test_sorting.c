// The prefix sum, the sort, and what is built on them: scan compaction.
#include "support/drawing.h"

#include "base/random.h"
#include "lib/passes/prefix_sum.h"
#include "lib/passes/sort.h"

// Within a tile, across tiles, across blocks, and with more than the least tiles in each block.
static const uint32_t LENGTHS[] = {0, 1, 255, 256, 257, 1025, 5000, 140001};

TEST(the_prefix_sum_is_right_at_every_length)
{
    Renderer *r = load_grid(1, 1)->renderer;
    Random random = {1};
    for (size_t trial = 0; trial < LENGTH(LENGTHS); trial++) {
        const uint32_t count = LENGTHS[trial];
        const size_t bytes = (count + 1) * sizeof(uint32_t);
        uint32_t *values = allocate(bytes, 1), *sums = allocate(bytes, 1), sum = 0;
        for (uint32_t i = 0; i <= count; i++)
            values[i] = random_below(&random, 1000);
        buffer_fill(&r->gpu, r->lists.scan.sums, values, bytes);
        prefix_sum(&r->gpu, &r->lists.scan, count);
        buffer_read(&r->gpu, r->lists.scan.sums, 0, bytes, sums);
        for (uint32_t i = 0; i < count; sum += values[i++])
            assert_int_equal(sums[i], sum);
        assert_int_equal(sums[count], values[count]);
        free(values);
        free(sums);
    }
}

static int by_key_and_index(const void *first, const void *second)
{
    const GpuSurvivor *a = first, *b = second;
    return a->batch != b->batch ? (a->batch > b->batch) - (a->batch < b->batch)
                                : (a->object > b->object) - (a->object < b->object);
}

TEST(the_sort_is_stable_at_every_length_and_width)
{
    static const uint32_t KEY_BITS[LENGTH(LENGTHS)] = {8, 32, 0, 3, 32, 17, 32, 9};
    Renderer *r = load_grid(1, 1)->renderer;
    Random random = {2};
    for (size_t trial = 0; trial < LENGTH(LENGTHS); trial++) {
        const uint32_t count = LENGTHS[trial];
        const size_t bytes = count * sizeof(GpuSurvivor);
        GpuSurvivor *items = allocate(bytes, 1), *sorted = allocate(bytes, 1);
        for (uint32_t i = 0; i < count; i++) { // about three of each key
            const uint64_t bits = random_bits(&(Random){random_below(&random, count / 3 + 1)});
            items[i] = (GpuSurvivor){i, (uint32_t)(bits % ((uint64_t)1 << KEY_BITS[trial]))};
        }
        buffer_fill(&r->gpu, r->lists.survivors, items, bytes);
        buffer_fill(&r->gpu, r->lists.counters, &(GpuCounters){.survivors.count = count},
                    sizeof(GpuCounters));
        sort_survivors(&r->gpu, &r->lists, count + (trial % 2 ? 3000 : 0), KEY_BITS[trial]);
        buffer_read(&r->gpu, r->lists.survivors, 0, bytes, sorted);
        qsort(items, count, sizeof *items, by_key_and_index);
        assert_memory_equal(sorted, items, bytes);
        free(items);
        free(sorted);
    }
}

typedef struct {
    Renderer *renderer;
    uint32_t draws_with_objects;
} OrderCheck;

// There is only one such order, so it is the same in every run.
static void expect_canonical_order(void *context, const View *view, Commands commands)
{
    (void)view, (void)commands;
    OrderCheck *check = context;
    Renderer *r = check->renderer;
    GpuCounters counters;
    buffer_read(&r->gpu, r->lists.counters, 0, sizeof counters, &counters);
    uint32_t *visible = allocate(counters.visible_count, sizeof *visible), next = 0;
    buffer_read(&r->gpu, r->lists.visible, 0, counters.visible_count * sizeof *visible, visible);
    for (uint32_t i = 1; i < counters.visible_count; i++) { // the grid has one batch a model
        const GpuSurvivor before = {visible[i - 1], r->layout->objects[visible[i - 1]].model};
        const GpuSurvivor after = {visible[i], r->layout->objects[visible[i]].model};
        assert_true(by_key_and_index(&before, &after) < 0);
    }
    for (uint32_t i = 0; i < counters.draw_count; i++) {
        DrawElementsCommand command;
        buffer_read(&r->gpu, r->lists.commands, i * sizeof command, sizeof command, &command);
        assert_int_equal(command.base_instance, next);
        next += command.instance_count;
    }
    assert_int_equal(next, counters.visible_count);
    check->draws_with_objects += next > WORK_GROUP_SIZE;
    free(visible);
}

TEST(scan_lists_by_batch_and_index_in_both_phases)
{
    LoadedScene *loaded = load_grid(6000, 1500);
    Settings settings = plain_settings(&MULTIDRAW);
    settings.show = SHOW_IDS;
    const Viewpoint viewpoint = first_viewpoint(loaded);
    Viewpoint low =
        viewpoint; // from just over the objects, where they hide much that the next frame shows
    low.camera = camera_looking_at(v3(0, 1.2f, 0), v3(0.35f, 1.2f, -1), viewpoint.camera.fov, 0.1f);
    gpu_draw(loaded, &settings, &low);
    Picture atomic = picture_take(loaded, &settings, &viewpoint);
    gpu_draw(loaded, &settings, &low);

    OrderCheck check = {.renderer = loaded->renderer};
    loaded->renderer->observer = (Observer){expect_canonical_order, &check};
    settings.compaction = COMPACTION_SCAN;
    assert_int_equal(pixels_changed(loaded, &settings, &viewpoint, &atomic), 0);
    assert_int_equal(check.draws_with_objects, 2);
    picture_free(&atomic);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_prefix_sum_is_right_at_every_length),
        cmocka_unit_test(the_sort_is_stable_at_every_length_and_width),
        cmocka_unit_test(scan_lists_by_batch_and_index_in_both_phases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
