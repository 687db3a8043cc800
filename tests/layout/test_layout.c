#include "support/test.h"

#include <string.h>

#include "base/random.h"
#include "lib/layout/capacity.h"
#include "lib/layout/dispatch.h"
#include "lib/layout/reference.h"
#include "lib/layout/view.h"
#include "support/scenes.h"

enum { SEEDS = 12 };

static Layout layout_of(const Scene *scene)
{
    Layout layout;
    Error error;
    assert_ok(layout_build(&layout, scene, (ShapeOptions){.lods = true}, &error), error);
    return layout;
}

static void for_random_layouts(void (*check)(const Layout *layout))
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        Scene scene = random_scene(seed, seed * seed * 9);
        for (uint32_t i = 0; i < count_of(scene.objects); i += 7)
            scene.objects[i].casts_no_shadow = true;
        scene.materials[0].alpha_mode = seed % 3 ? ALPHA_OPAQUE : ALPHA_BLEND;
        Layout layout = layout_of(&scene);
        check(&layout);
        layout_free(&layout);
        scene_free(&scene);
    }
}

TEST(commands_have_the_words_that_gl_reads_in_its_order)
{
    const DrawElementsCommand elements[2] = {[1] = {.index_count = 1,
                                                    .instance_count = 2,
                                                    .first_index = 3,
                                                    .base_vertex = -4,
                                                    .base_instance = 5}};
    assert_memory_equal((const char *)elements + 20, ((int32_t[]){1, 2, 3, -4, 5}), 20);
    const DrawArraysCommand arrays[2] = {
        [1] = {.vertex_count = 1, .instance_count = 2, .first_vertex = 3, .base_instance = 4}};
    assert_memory_equal((const char *)arrays + 16, ((uint32_t[]){1, 2, 3, 4}), 16);
    const DispatchCommand dispatches[2] = {[1] = {.x = 1, .y = 2, .z = 3}};
    assert_memory_equal((const char *)dispatches + 12, ((uint32_t[]){1, 2, 3}), 12);
}

TEST(a_dispatch_covers_its_items_within_the_guaranteed_limits)
{
    const uint32_t edges[] = {0, 1, 63, 64, 65, 65535 * 64, 65535 * 64 + 1, INT32_MAX};
    Random random = {1};
    for (uint32_t i = 0; i < 1000; i++) {
        const uint32_t items = i < LENGTH(edges) ? edges[i] : random_bits(&random) >> (1 + i % 31);
        const DispatchCommand size = dispatch_for(items, 64);
        const uint64_t covered = (uint64_t)size.x * size.y * size.z * 64;
        assert_true(size.x <= 65535 && size.y <= 65535 && size.z == 1);
        assert_true(covered >= items && covered < items + (uint64_t)DISPATCH_WIDTH * 64);
        assert_true(size.y <= 1 || size.x == DISPATCH_WIDTH); // shaders count rows of this width
    }
}

static void check_objects_are_kept_once(const Layout *layout)
{
    const uint32_t count = count_of(layout->scene->objects);
    assert_int_equal(count_of(layout->objects), count);
    uint32_t *stored_at = layout_stored_at(layout);
    for (uint32_t i = 0; i < count; i++) {
        const Object *source = &layout->scene->objects[i];
        const GpuObject *object = &layout->objects[stored_at[i]];
        const GpuModel *model = &layout->models[object->model];
        assert_int_equal(layout->scene_objects[stored_at[i]], i);
        assert_memory_equal(object->rows, source->transform.rows, sizeof object->rows);
        assert_true(object->material == source->material && model->material == source->material);
        assert_int_equal(layout->geometries[model->geometry].mesh, source->mesh);
    }
    free(stored_at);
}

TEST(every_object_is_stored_once_with_its_own_mesh_and_material)
{
    for_random_layouts(check_objects_are_kept_once);
}

static void check_batches(const Layout *layout)
{
    uint32_t next = 0, objects = 0;
    for (uint32_t m = 0; m < count_of(layout->models); m++) {
        const GpuModel *model = &layout->models[m];
        assert_int_equal(model->first_batch, next);
        assert_true(model->object_count > 0 && layout->batches[next].error == 0);
        for (uint32_t lod = 0; lod < model->lod_count; lod++, next++) {
            const GpuBatch *batch = &layout->batches[next];
            assert_true(lod == 0 || batch->error >= batch[-1].error);
            assert_true(batch->first_index + batch->index_count <= count_of(layout->indices));
            for (uint32_t i = 0; i < batch->index_count; i++)
                assert_true((uint32_t)batch->base_vertex + layout->indices[batch->first_index + i] <
                            count_of(layout->vertices));
        }
        objects += model->object_count;
    }
    assert_int_equal(next, count_of(layout->batches));
    assert_int_equal(objects, count_of(layout->objects));
    // Meshes, materials, mirrored or not, and casting or not.
    assert_true(count_of(layout->models) <= 3 * 2 * 2 * 2);

    const ListSizes sizes = list_sizes(layout);
    assert_true(sizes.visible >= 4ull * objects && sizes.survivors >= 8ull * objects &&
                sizes.commands >= 20ull * next);
}

TEST(batches_stay_inside_the_buffers_and_lists_hold_everything)
{
    for_random_layouts(check_batches);
}

static vec3s world_corner(const Layout *layout, uint32_t object, const GpuBatch *batch,
                          uint32_t corner)
{
    const float *p =
        layout
            ->vertices[(uint32_t)batch->base_vertex + layout->indices[batch->first_index + corner]]
            .position;
    return transform_point(&layout->scene->objects[layout->scene_objects[object]].transform,
                           v3(p[0], p[1], p[2]));
}

// A closed mesh whose faces wind outwards has a positive volume.
static void check_windings(const Layout *layout)
{
    for (uint32_t i = 0; i < count_of(layout->objects); i++) {
        const GpuModel *model = &layout->models[layout->objects[i].model];
        const GpuBatch *batch = &layout->batches[model->first_batch];
        if (layout->geometries[model->geometry].mesh != CUBE)
            continue;
        assert_int_equal(model->flags & MODEL_DOUBLE_SIDED,
                         layout->scene->materials[model->material].double_sided);
        assert_int_equal(batch->index_count, 36);
        const vec3s origin = world_corner(layout, i, batch, 0);
        float volume = 0;
        for (uint32_t c = 0; c < batch->index_count; c += 3) {
            vec3s p[3];
            for (uint32_t k = 0; k < 3; k++)
                p[k] = glms_vec3_sub(world_corner(layout, i, batch, c + k), origin);
            volume += glms_vec3_dot(p[0], glms_vec3_cross(p[1], p[2]));
        }
        assert_true(volume > 0);
    }
}

TEST(mirrored_objects_get_their_own_winding_and_double_sided_ones_no_second)
{
    for_random_layouts(check_windings);
}

static void check_bounds(const Layout *layout)
{
    uint32_t next = 0;
    for (uint32_t g = 0; g < count_of(layout->groups); g++) {
        const GpuGroup *group = &layout->groups[g];
        assert_int_equal(group->first_object, next);
        assert_in_range(group->object_count, 1, WORK_GROUP_SIZE);
        for (; next < group->first_object + group->object_count; next++) {
            const Sphere sphere = reference_sphere(layout, &(GpuView){0}, &layout->objects[next]);
            assert_true(glms_vec3_distance(sphere.center, group->center) + sphere.radius <=
                        group->radius);
            const GpuBatch *batch =
                &layout->batches[layout->models[layout->objects[next].model].first_batch];
            for (uint32_t c = 0; c < batch->index_count; c += 5)
                assert_true(glms_vec3_distance(world_corner(layout, next, batch, c),
                                               sphere.center) <= sphere.radius * 1.00001f);
        }
    }
    assert_int_equal(next, count_of(layout->objects));
}

TEST(spheres_hold_their_vertices_and_groups_their_spheres)
{
    for_random_layouts(check_bounds);
}

static void check_tiers(const Layout *layout)
{
    TierCounts counts = {0};
    for (uint32_t g = 0; g < count_of(layout->groups); g++) {
        const GpuGroup *group = &layout->groups[g];
        for (uint32_t i = group->first_object; i < group->first_object + group->object_count; i++) {
            const Object *object = &layout->scene->objects[layout->scene_objects[i]];
            const bool blended =
                layout->scene->materials[object->material].alpha_mode == ALPHA_BLEND;
            assert_int_equal(object_tier(layout, &layout->objects[i]), group->tiers);
            assert_int_equal(blended, (group->tiers & TIERS_SEE_THROUGH) != 0);
            assert_true(blended || object->casts_no_shadow == (group->tiers == TIER_NOT_CASTING));
            ++*tier_count(&counts, group->tiers);
        }
    }
    assert_memory_equal(&counts, &layout->tier_counts, sizeof counts);
    assert_int_equal(counts.casting + counts.not_casting + counts.blended,
                     count_of(layout->objects));
}

TEST(each_group_holds_objects_of_one_tier)
{
    for_random_layouts(check_tiers);
}

static uint32_t groups_smaller_than(const Scene *scene, float radius)
{
    Layout layout = layout_of(scene);
    uint32_t count = 0;
    for (uint32_t i = 0; i < count_of(layout.groups); i++)
        count += layout.groups[i].radius < radius;
    layout_free(&layout);
    return count;
}

TEST(far_coincident_and_zero_scale_objects_leave_the_groups_tight)
{
    Scene scene = random_scene(1, 64 * 100); // 56 units wide
    assert_int_equal(groups_smaller_than(&scene, 20), 100);
    add_object(&scene, CUBE, 0, placed(v3(1e30f, 0, 0), v3(1, 1, 1)));
    for (int i = 0; i < 64 * 3 - 1; i++)
        add_object(&scene, CUBE, 0, placed(v3(1, 2, 3), v3(0, 0, 0)));
    assert_true(groups_smaller_than(&scene, 20) >= 99);
    scene_free(&scene);
}

TEST(the_largest_scene_follows_from_the_block_size)
{
    assert_int_equal(scene_capacity(128 << 20).objects, 2097152);
}

static Verdict verdict_at(const Layout *layout, const ViewDescription *description, vec3s position,
                          float scale)
{
    GpuObject object = layout->objects[0];
    memcpy(object.rows, placed(position, v3(scale, scale, scale)).rows, sizeof object.rows);
    object.scale = scale;
    const GpuView view = view_pack(description);
    return reference_cull(layout, &view, &object);
}

TEST(the_reference_culls_by_the_whole_sphere)
{
    Scene scene = scene_of_shapes();
    add_object(&scene, CUBE, 0, transform_identity());
    Layout layout = layout_of(&scene);
    const float radius = sqrtf(3), reach = radius * sqrtf(2); // along y, to a plane at 45 degrees
    ViewDescription view = {.camera = viewpoint_from_origin(1, 1).camera,
                            .width = 100,
                            .height = 100,
                            .max_distance = 50};

    assert_int_equal(verdict_at(&layout, &view, v3(0, 10 + reach - 0.01f, -10), 1).fate, KEPT);
    assert_int_equal(verdict_at(&layout, &view, v3(0, 10 + reach + 0.01f, -10), 1).fate,
                     OUTSIDE_FRUSTUM);
    assert_int_equal(verdict_at(&layout, &view, v3(0, 0, -50 - radius + 0.01f), 1).fate, KEPT);
    assert_int_equal(verdict_at(&layout, &view, v3(0, 0, -50 - radius - 0.01f), 1).fate, TOO_FAR);
    view.camera.far = 20;
    assert_int_equal(verdict_at(&layout, &view, v3(0, 0, -22), 1).fate, OUTSIDE_FRUSTUM);
    view.keep_outside_frustum = true;
    assert_int_equal(verdict_at(&layout, &view, v3(0, 0, 22), 1).fate, KEPT);
    layout_free(&layout);
    scene_free(&scene);
}

TEST(equal_sizes_on_screen_get_the_same_level_at_any_scale)
{
    Scene scene = scene_of_shapes();
    add_object(&scene, BALL, 0, transform_identity());
    Layout layout = layout_of(&scene);
    ViewDescription view = {
        .camera = viewpoint_from_origin(1, 1).camera, .width = 400, .height = 400, .lod_error = 1};
    uint32_t coarsest = 0;
    for (int doubling = 1; doubling < 12; doubling++) {
        const float depth = ldexpf(1, doubling);
        const uint32_t batch = verdict_at(&layout, &view, v3(0, 0, -depth), 1).batch;
        assert_int_equal(verdict_at(&layout, &view, v3(0, 0, -depth * 128), 128).batch, batch);
        assert_true(batch >= coarsest && layout.batches[batch].error / depth * 200 < 1);
        coarsest = batch;
    }
    assert_int_equal(coarsest, layout.models[0].lod_count - 1);
    view.lod_error = 0;
    assert_int_equal(verdict_at(&layout, &view, v3(0, 0, -1e6f), 1).batch, 0);
    layout_free(&layout);
    scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_have_the_words_that_gl_reads_in_its_order),
        cmocka_unit_test(a_dispatch_covers_its_items_within_the_guaranteed_limits),
        cmocka_unit_test(every_object_is_stored_once_with_its_own_mesh_and_material),
        cmocka_unit_test(batches_stay_inside_the_buffers_and_lists_hold_everything),
        cmocka_unit_test(mirrored_objects_get_their_own_winding_and_double_sided_ones_no_second),
        cmocka_unit_test(spheres_hold_their_vertices_and_groups_their_spheres),
        cmocka_unit_test(each_group_holds_objects_of_one_tier),
        cmocka_unit_test(far_coincident_and_zero_scale_objects_leave_the_groups_tight),
        cmocka_unit_test(the_largest_scene_follows_from_the_block_size),
        cmocka_unit_test(the_reference_culls_by_the_whole_sphere),
        cmocka_unit_test(equal_sizes_on_screen_get_the_same_level_at_any_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
