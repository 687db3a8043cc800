// What is packed beside the core's arrays: materials, texture arrays, clusters and motion.
#include "support/test.h"

#include <string.h>

#include "base/random.h"
#include "lib/layout/cluster/gain.h"
#include "lib/layout/cluster/limits.h"
#include "lib/layout/cluster/pack_clusters.h"
#include "lib/layout/materials/pack_materials.h"
#include "lib/layout/materials/size_classes.h"
#include "support/scenes.h"

static double assert_classes_hold(const SizeClass *textures, uint32_t count, uint32_t max_layers)
{
    SizeClasses classes;
    ArraySlot *slots = allocate(count, sizeof *slots);
    assert_true(
        assign_size_classes(textures, count, TEXTURE_ARRAY_COUNT, max_layers, &classes, slots));
    uint32_t filled[TEXTURE_ARRAY_COUNT] = {0};
    double wanted = 0, given = 0;
    for (uint32_t i = 0; i < count; i++) {
        assert_true(slots[i].array < classes.array_count);
        const SizeClass *array = &classes.arrays[slots[i].array];
        assert_int_equal(slots[i].layer, filled[slots[i].array]++);
        assert_true(slots[i].layer < array->layers && array->layers <= max_layers);
        assert_true(array->width >= textures[i].width && array->height >= textures[i].height);
        assert_int_equal(array->srgb, textures[i].srgb);
        wanted += (double)textures[i].width * textures[i].height;
        given += (double)array->width * array->height;
    }
    free(slots);
    return given / wanted;
}

TEST(a_few_sizes_of_texture_keep_their_own)
{
    const SizeClass textures[] = {
        {100, 30, true, 1}, {100, 30, false, 1}, {1, 1, true, 1}, {100, 30, true, 1}};
    assert_true(assert_classes_hold(textures, LENGTH(textures), 2048) == 1);
}

TEST(thousands_of_textures_in_many_sizes_fit_without_much_waste)
{
    static SizeClass textures[3000];
    for (uint32_t kinds = 40; kinds <= 4000; kinds *= 100) {
        for (uint32_t i = 0; i < LENGTH(textures); i++) {
            Random random = {i % kinds};
            const uint32_t width = 1 + random_below(&random, 300),
                           height = 1 + random_below(&random, 300);
            textures[i] = (SizeClass){width, height, i % kinds % 3 > 0, 1};
        }
        textures[77] = (SizeClass){8192, 8192, true, 1};
        const double growth = assert_classes_hold(textures, LENGTH(textures), 2048);
        assert_true(growth < 2);
    }
}

TEST(more_textures_than_layers_are_refused)
{
    SizeClass textures[2 * TEXTURE_ARRAY_COUNT + 1];
    for (size_t i = 0; i < LENGTH(textures); i++)
        textures[i] = (SizeClass){4, 4, true, 1};
    assert_classes_hold(textures, LENGTH(textures) - 1, 2);
    ArraySlot slots[LENGTH(textures)];
    assert_false(assign_size_classes(textures, LENGTH(textures), TEXTURE_ARRAY_COUNT, 2,
                                     &(SizeClasses){0}, slots));
}

TEST(an_image_is_one_texture_per_colour_space)
{
    Scene scene = scene_empty();
    Material material = material_plain(v3(1, 1, 1));
    const Map map = map_of_image(add_image(&scene, 1, 1, (uint8_t[4]){0}));
    material.maps[MAP_BASE_COLOR] = material.maps[MAP_EMISSIVE] = material.maps[MAP_NORMAL] = map;
    add_material(&scene, material);
    add_material(&scene, material);
    MaterialTable table = pack_materials(&scene);
    assert_int_equal(count_of(table.textures), 2);
    const GpuMap *maps = table.materials[1].maps;
    assert_true(table.textures[maps[SLOT_EMISSIVE].texture[0]].use.srgb);
    assert_false(table.textures[maps[SLOT_NORMAL].texture[0]].use.srgb);
    assert_int_equal(maps[SLOT_OCCLUSION].flags, 0);
    material_table_free(&table);
    scene_free(&scene);
}

static int compare_triangles(const void *left, const void *right)
{
    return memcmp(left, right, 3 * sizeof(uint32_t));
}

static void assert_clusters_tile(const Layout *layout, const ClusterLayout *packed, uint32_t index)
{
    const GpuBatch *batch = &layout->batches[index];
    const size_t bytes = batch->index_count * sizeof(uint32_t);
    uint32_t *clustered = allocate(bytes, 1), *whole = allocate(bytes, 1), count = 0;
    for (uint32_t i = 0; i < packed->batches[index].count; i++) {
        const GpuCluster *cluster = &packed->clusters[packed->batches[index].first + i];
        for (uint32_t c = 0; c < 3 * cluster->triangle_count; c++) {
            const uint32_t at = cluster->first_index + c - count_of(layout->indices);
            assert_true(at < count_of(packed->indices) && count < batch->index_count);
            clustered[count++] = packed->indices[at];
            const float *p =
                layout->vertices[(uint32_t)batch->base_vertex + packed->indices[at]].position;
            for (int axis = 0; axis < 3; axis++)
                assert_true(fabsf(p[axis] - cluster->center.raw[axis]) <=
                            cluster->extent.raw[axis]);
        }
    }
    assert_int_equal(count, batch->index_count);
    memcpy(whole, &layout->indices[batch->first_index], bytes);
    qsort(clustered, count / 3, 3 * sizeof *whole, compare_triangles);
    qsort(whole, count / 3, 3 * sizeof *whole, compare_triangles);
    assert_memory_equal(clustered, whole, bytes);
    free(clustered);
    free(whole);
}

TEST(clusters_leave_the_order_of_whole_draws_alone)
{
    Scene scene = random_scene(3, 100);
    Layout with, without;
    Error error;
    assert_ok(layout_build(&with, &scene, (ShapeOptions){true, true, NULL}, &error), error);
    assert_ok(layout_build(&without, &scene, (ShapeOptions){true, false, NULL}, &error), error);
    assert_int_equal(count_of(with.indices), count_of(without.indices));
    assert_memory_equal(with.indices, without.indices, bytes_of(with.indices));
    layout_free(&with);
    layout_free(&without);
    scene_free(&scene);
}

TEST(the_clusters_of_a_batch_are_its_triangles_once_each)
{
    Scene scene = random_scene(3, 100);
    Layout layout;
    Error error;
    assert_ok(layout_build(&layout, &scene, (ShapeOptions){true, true, NULL}, &error), error);
    ClusterLayout packed = pack_clusters(&layout);
    for (uint32_t i = 0; i < count_of(layout.batches); i++)
        assert_clusters_tile(&layout, &packed, i);
    ListSizing sizing = list_sizing(1 << 27, UINT32_MAX);
    sizing.usual.cluster_tasks = 7;
    const GpuClusterLimits limits = cluster_limits(&layout, packed.batches, &sizing);
    assert_int_equal(limits.instances, 100 * MAX_CASCADES);
    assert_int_equal(limits.cluster_tasks, 7);
    assert_false(cluster_gain(&layout).enough); // about 38,000 triangles
    cluster_layout_free(&packed);
    layout_free(&layout);
    scene_free(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_few_sizes_of_texture_keep_their_own),
        cmocka_unit_test(thousands_of_textures_in_many_sizes_fit_without_much_waste),
        cmocka_unit_test(more_textures_than_layers_are_refused),
        cmocka_unit_test(an_image_is_one_texture_per_colour_space),
        cmocka_unit_test(clusters_leave_the_order_of_whole_draws_alone),
        cmocka_unit_test(the_clusters_of_a_batch_are_its_triangles_once_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
