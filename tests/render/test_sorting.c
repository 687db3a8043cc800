// The prefix sum, the sort, and what is built on them: scan compaction and the blended pass.
#include "support/drawing.h"

#include "app/methods/methods.h"
#include "app/verify/pictures.h"
#include "base/random.h"
#include "lib/passes/prefix_sum.h"
#include "lib/passes/sort.h"

// Within a tile, across tiles, across blocks, and with more than the least tiles in each block.
static const uint32_t LENGTHS[] = {0, 1, 255, 256, 257, 1025, 5000, 140001};

TEST(the_prefix_sum_is_right_at_every_length)
{
    Renderer *r = grid_stage(1, 1)->renderer;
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
    Renderer *r = grid_stage(1, 1)->renderer;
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
    Stage *stage = grid_stage(6000, 1500);
    Settings settings = plain_settings(&MULTIDRAW);
    settings.show = SHOW_IDS;
    const Shot shot = first_shot(stage);
    Shot low = shot; // from just over the objects, where they hide much that the next frame shows
    low.camera = camera_looking_at(v3(0, 1.2f, 0), v3(0.35f, 1.2f, -1), shot.camera.fov, 0.1f);
    gpu_draw(stage, &settings, &low);
    Picture atomic = picture_take(stage, &settings, &shot);
    gpu_draw(stage, &settings, &low);

    OrderCheck check = {.renderer = stage->renderer};
    stage->renderer->observer = (Observer){expect_canonical_order, &check};
    settings.compaction = COMPACTION_SCAN;
    assert_int_equal(pixels_changed(stage, &settings, &shot, &atomic), 0);
    assert_int_equal(check.draws_with_objects, 2);
    picture_free(&atomic);
}

// The sRGB byte of a linear value.
static int encoded(float linear)
{
    return (int)lroundf(
        255 * (linear < 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1 / 2.4f) - 0.055f));
}

// Panes of half alpha, in a shuffled order, between the camera and a black wall; one more is
// behind the wall, and one behind the camera.
enum { PANES = 300, WALL_DEPTH = 400 };

static Scene panes_scene(vec3s *expected)
{
    Scene scene = scene_empty();
    const uint32_t square = add_mesh(&scene, make_quad(2));
    for (int i = 0; i < 3; i++)
        add_tint(&scene, v3(i == 0, i == 1, i == 2), 0.5f);
    add_at(&scene, square, add_tint(&scene, v3(0, 0, 0), 1), v3(0, 0, -WALL_DEPTH), 1000);
    for (uint32_t i = 0; i < PANES; i++) {
        const uint32_t depth = 1 + i * 7 % PANES;
        add_at(&scene, square, depth % 3, v3(0, 0, -(float)depth), 0.1f * (float)depth);
    }
    add_at(&scene, square, 0, v3(0, 0, -WALL_DEPTH - 100), 10);
    add_at(&scene, square, 0, v3(0, 0, 100), 10);
    arrput(scene.cameras, camera_looking_at(v3(0, 0, 0), v3(0, 0, -1), 1, 0.1f));

    *expected = v3(0, 0, 0);
    for (uint32_t depth = PANES; depth >= 1; depth--)
        *expected =
            glms_vec3_lerp(*expected, v3(depth % 3 == 0, depth % 3 == 1, depth % 3 == 2), 0.5f);
    return scene;
}

static size_t middle_of(const Shot *shot)
{
    return (size_t)shot->height / 2 * shot->width + shot->width / 2;
}

static void assert_middle(const Picture *picture, const Shot *shot, vec3s expected)
{
    for (size_t channel = 0; channel < 3; channel++) {
        const int found = picture->color.pixels[4 * middle_of(shot) + channel];
        if (abs(found - encoded(expected.raw[channel])) > 2)
            stop_test("%s: channel %zu is %d, not %d", picture->report.method, channel, found,
                      encoded(expected.raw[channel]));
    }
}

TEST(blended_objects_go_back_to_front_after_every_method)
{
    vec3s expected;
    Stage *stage = gpu_stage(panes_scene(&expected));
    const Shot shot = first_shot(stage);
    for (const Method *const *method = METHODS; *method; method++) {
        if (!method_can_run(*method, stage->renderer, &(Error){""}))
            continue;
        const Settings settings = plain_settings(*method);
        Picture picture = picture_take(stage, &settings, &shot);
        assert_middle(&picture, &shot, expected);
        assert_float_equal(picture.depth[middle_of(&shot)], 0.1f / WALL_DEPTH, 1e-7f);
        assert_int_equal(picture.report.occluded, (*method)->cull & CULL_OCCLUSION ? 1 : 0);
        assert_int_equal(picture.report.outside_frustum, (*method)->submits_all ? 0 : 1);
        if (*method == &MULTIDRAW) {
            assert_int_equal(picture.report.draw_calls, 3);
            assert_int_equal(picture.report.commands, PANES + 1);
            assert_int_equal(picture.report.drawn_triangles, 2 * (PANES + 1));
        }
        picture_free(&picture);
    }
}

TEST(in_views_of_data_blended_objects_are_opaque)
{
    vec3s unused;
    Stage *stage = gpu_stage(panes_scene(&unused));
    const Shot shot = first_shot(stage);
    Settings settings = plain_settings(&MULTIDRAW);
    settings.show = SHOW_IDS;
    Picture picture = picture_take(stage, &settings, &shot);
    const uint32_t object = object_of_color(&picture.color.pixels[4 * middle_of(&shot)]);
    assert_in_range(object, 0, count_of(stage->layout.objects) - 1);
    assert_int_equal(stage->layout.scene_objects[object], 1); // the nearest pane
    assert_float_equal(picture.depth[middle_of(&shot)], 0.1f, 1e-6f);
    picture_free(&picture);
}

// Two ties, and a pane that reaches into the view although its centre is behind the camera.
TEST(ties_go_by_index_and_negative_depths_come_last)
{
    Scene scene = scene_empty();
    const uint32_t square = add_mesh(&scene, make_quad(2));
    add_at(&scene, square, add_tint(&scene, v3(1, 1, 1), 0.5f), v3(-2, 0, 1), 9);
    scene.objects[0].transform = transform_upright(v3(-2, 0, 1), glm_rad(45), v3(9, 9, 9));
    for (int i = 0; i < 3; i++)
        add_at(&scene, square, add_tint(&scene, v3(i == 0, i == 1, i == 2), 0.5f), v3(0, 0, -5), 1);
    add_at(&scene, square, add_tint(&scene, v3(0, 0, 0), 1), v3(0, 0, -9), 9);
    arrput(scene.cameras, camera_looking_at(v3(0, 0, 0), v3(0, 0, -1), 1, 0.1f));
    Stage *stage = gpu_stage(scene);

    vec3s expected = v3(0, 0, 0);
    for (uint32_t i = 0; i < count_of(stage->layout.objects); i++) {
        const uint32_t tie = stage->layout.scene_objects[i];
        if (tie >= 1 && tie <= 3)
            expected = glms_vec3_lerp(expected, v3(tie == 1, tie == 2, tie == 3), 0.5f);
    }
    const Shot shot = first_shot(stage);
    const Settings settings = plain_settings(&MULTIDRAW);
    Picture picture = picture_take(stage, &settings, &shot);
    assert_middle(&picture, &shot, glms_vec3_lerp(expected, v3(1, 1, 1), 0.5f));
    picture_free(&picture);
}

TEST(an_opaque_scene_pays_nothing_for_blending)
{
    Stage *stage = grid_stage(100, 4);
    Settings settings = plain_settings(&MULTIDRAW);
    settings.cull = CULL_CORE;
    settings.show = SHOW_IDS;
    const Shot shot = first_shot(stage);
    assert_int_equal(gpu_draw(stage, &settings, &shot).draw_calls, 1);
    assert_int_equal(stage->renderer->lists.scan.marks->bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_prefix_sum_is_right_at_every_length),
        cmocka_unit_test(the_sort_is_stable_at_every_length_and_width),
        cmocka_unit_test(scan_lists_by_batch_and_index_in_both_phases),
        cmocka_unit_test(blended_objects_go_back_to_front_after_every_method),
        cmocka_unit_test(in_views_of_data_blended_objects_are_opaque),
        cmocka_unit_test(ties_go_by_index_and_negative_depths_come_last),
        cmocka_unit_test(an_opaque_scene_pays_nothing_for_blending),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
