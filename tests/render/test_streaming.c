// Pages that come and go, and lists that grow.
#include "support/drawing.h"

#include <string.h>

#include "app/verify/verify.h"
#include "lib/streaming.h"
#include "support/host.h"
#include "support/meshes.h"

// The camera is inside a closed mesh, where any hole or crack shows the background. It is built
// once, and each test gets a new renderer.
static LoadedScene *load_ball(void)
{
    static LoadedScene *loaded;
    if (!loaded) {
        Scene scene = scene_of_shapes();
        scene.materials[0].double_sided = true;
        add_object(&scene, add_mesh(&scene, make_bumpy_ball(72, BALL_CHARTS)), 0,
                   placed(v3(0.2f, 0, -0.1f), v3(-3, 3, 3.5f)));
        loaded = gpu_load(scene);
    }
    Error error;
    assert_ok(loaded_scene_upload(loaded, gpu_programs(), &error), error);
    loaded->patience = PATIENCE_NONE;
    return loaded;
}

static Viewpoint looking_around(uint32_t step)
{
    Viewpoint viewpoint = viewpoint_from_origin(96, 64);
    viewpoint.camera.fov = 0.1f;
    return viewpoint_after(viewpoint, step, 1.1f);
}

static Settings detailed_ids(void)
{
    Settings settings = plain_settings(&MULTIDRAW);
    settings.show = SHOW_IDS;
    settings.lod_error = 0.5f;
    return settings;
}

// In MiB: what is always resident, rounded down.
static uint32_t unpaged_budget(LoadedScene *loaded)
{
    gpu_scene_add_clusters(&loaded->renderer->scene, &loaded->renderer->gpu, &loaded->layout);
    return (uint32_t)(unpaged_geometry_bytes(&loaded->renderer->scene) >> 20);
}

static void assert_no_hole(const Picture *picture)
{
    for (size_t i = 0; i < (size_t)picture->color.width * picture->color.height; i++)
        assert_true(picture->depth[i] > 0);
}

static bool has_same_depths(const Picture *a, const Picture *b)
{
    bool same = true;
    for (size_t i = 0; i < (size_t)a->color.width * a->color.height; i++)
        same &= a->depth[i] == b->depth[i];
    return same;
}

TEST(a_streamed_mesh_has_no_hole_on_its_way_to_the_same_picture)
{
    enum { VIEWS = 6, MOST_FRAMES = 2000 };
    LoadedScene *loaded = load_ball();
    Settings settings = detailed_ids();
    Picture resident[VIEWS];
    for (uint32_t i = 0; i < VIEWS; i++) {
        const Viewpoint viewpoint = looking_around(i);
        resident[i] = picture_take(loaded, &settings, &viewpoint);
        assert_int_equal(resident[i].report.pages.resident, resident[i].report.pages.all);
    }
    assert_true(resident[0].report.clusters_tested <
                count_of(arrlast(loaded->layout.shapes).paged->clusters) / 3);

    settings.geometry_budget = unpaged_budget(loaded) + 2;
    const Streamer *streamer = &loaded->renderer->scene.streamer;
    const uint64_t arrivals_before = streamer->arrivals_so_far;
    uint32_t coarser_frames = 0;
    for (uint32_t i = 0; i < 2 * VIEWS; i++) {
        const Viewpoint viewpoint = looking_around(i % VIEWS);
        bool is_same = false;
        for (int frame = 0; !is_same; frame++) {
            assert_true(frame < MOST_FRAMES);
            Picture picture = picture_take(loaded, &settings, &viewpoint);
            assert_no_hole(&picture);
            const PageReport pages = picture.report.pages;
            assert_true(pages.geometry_bytes <= pages.budget_bytes && pages.resident < pages.all);
            is_same = has_same_depths(&picture, &resident[i % VIEWS]);
            coarser_frames += !is_same;
            picture_free(&picture);
        }
    }
    assert_true(coarser_frames >= VIEWS);
    assert_true(streamer->arrivals_so_far - arrivals_before > streamer->residency.resident_count);
    for (uint32_t i = 0; i < VIEWS; i++)
        picture_free(&resident[i]);
}

TEST(a_budget_that_is_too_small_says_so_and_leaves_no_hole)
{
    LoadedScene *loaded = load_ball();
    Settings settings = detailed_ids();
    settings.geometry_budget = unpaged_budget(loaded) + 1;
    Viewpoint viewpoint = viewpoint_from_origin(96, 64);
    viewpoint.camera.fov = 2.8f;
    settings.lod_error = 0;
    for (int frame = 0; !renderer_pages(loaded->renderer).budget_is_too_small; frame++) {
        assert_true(frame < 2000);
        Picture picture = picture_take(loaded, &settings, &viewpoint);
        assert_no_hole(&picture);
        picture_free(&picture);
    }
    settings.show = SHOW_CLUSTERS;
    Picture clusters = picture_take(loaded, &settings, &viewpoint);
    uint32_t red = 0;
    for (size_t i = 0; i < (size_t)viewpoint.width * viewpoint.height; i++)
        red += clusters.color.pixels[4 * i] > 0 && clusters.color.pixels[4 * i + 1] == 0;
    assert_true(red > 0);
    picture_free(&clusters);

    loaded->patience = PATIENCE_FOR_PAGES;
    Error error;
    assert_false(loaded_scene_draw(loaded, &settings, &viewpoint, &error));
    assert_non_null(strstr(error.text, "is too small"));
}

TEST(a_shaded_picture_that_is_waited_for_is_the_same_under_a_budget)
{
    LoadedScene *loaded = load_ball();
    Settings settings = plain_settings(&MULTIDRAW);
    settings.lod_error = 0.5f;
    const Viewpoint viewpoint = looking_around(1);
    Picture resident = picture_take(loaded, &settings, &viewpoint);
    settings.geometry_budget = unpaged_budget(loaded) + 2;
    loaded->patience = PATIENCE_FOR_PAGES;
    assert_int_equal(pixels_changed(loaded, &settings, &viewpoint, &resident), 0);
    assert_true(renderer_pages(loaded->renderer).resident < resident.report.pages.resident);
    picture_free(&resident);
}

TEST(verify_passes_under_a_budget)
{
    LoadedScene *loaded = load_ball();
    Settings settings = plain_settings(&MULTIDRAW);
    settings.geometry_budget = unpaged_budget(loaded) + 1;
    const Viewpoint viewpoint = looking_around(0);
    Tally tally;
    Error error;
    assert_ok(verify_scene(loaded, &settings, &viewpoint, 3, &tally, &error), error);
    assert_true(tally.pictures.covered > 0);
}

TEST(lists_that_are_too_short_grow_until_nothing_is_drawn_whole)
{
    const Settings settings = detailed_ids();
    const Viewpoint viewpoint = viewpoint_from_origin(96, 64);
    Picture roomy = picture_take(load_ball(), &settings, &viewpoint);
    LoadedScene *loaded = load_ball();
    loaded->renderer->scene.sizing.usual =
        (GpuClusterLimits){.spans = {{2, 1, 1, 1}}, .instances = 1, .cluster_tasks = 2};
    int frames = 0;
    for (bool is_same = false; !is_same; frames++) {
        assert_true(frames < 12);
        Picture picture = picture_take(loaded, &settings, &viewpoint);
        assert_no_hole(&picture);
        is_same = has_same_depths(&picture, &roomy);
        picture_free(&picture);
    }
    assert_true(frames > 2);
    picture_free(&roomy);
}

TEST(a_large_mesh_that_a_host_adds_later_is_streamed_and_can_go_again)
{
    OdWorld *world = host_world((OdDesc){.geometry_budget = 64});
    OdView view = host_view(3);
    const OdMaterial paint = host_paint(world, 1, 0, 0);
    free(host_draw(world, &view));
    const OdMeshDesc desc = host_ball(115, 1, false);
    const OdMesh mesh = od_mesh_add(world, &desc);
    OdObject objects[2];
    for (int i = 0; i < 2; i++) // in both windings
        objects[i] = od_object_add(
            world, &(OdObjectDesc){mesh, paint,
                                   .transform = host_place((float)i - 0.5f, 0, 0, i ? -1 : 1)});
    HostPicture *unbuilt = host_draw(world, &view);
    assert_done(world, od_finish(world));
    HostPicture *paged = host_draw(world, &view);
    for (int i = 0; i < HOST_PIXELS; i++) // a page's triangle may start at another corner
        assert_true(fabsf(paged->depths[i] - unbuilt->depths[i]) < 1e-5f);
    const OdStats stats = od_stats(world);
    assert_true(stats.pages > 100 && stats.resident_pages == stats.pages);
    assert_true(stats.geometry_bytes < 64 << 20 && !stats.budget_is_too_small);

    for (int i = 0; i < 2; i++)
        assert_done(world, od_object_remove(world, objects[i]));
    assert_done(world, od_mesh_remove(world, mesh));
    free(host_draw(world, &view));
    assert_true(od_stats(world).pages == 0 && od_stats(world).geometry_bytes == 0);
    free(unbuilt);
    free(paged);
    od_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_streamed_mesh_has_no_hole_on_its_way_to_the_same_picture),
        cmocka_unit_test(a_budget_that_is_too_small_says_so_and_leaves_no_hole),
        cmocka_unit_test(a_shaded_picture_that_is_waited_for_is_the_same_under_a_budget),
        cmocka_unit_test(verify_passes_under_a_budget),
        cmocka_unit_test(lists_that_are_too_short_grow_until_nothing_is_drawn_whole),
        cmocka_unit_test(a_large_mesh_that_a_host_adds_later_is_streamed_and_can_go_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
