// The cluster stage, and the two methods that are built on it.
#include "support/drawing.h"

#include "app/methods/methods.h"
#include "app/scene/builtin/builtin.h"
#include "app/verify/verify.h"
#include "lib/passes/clusters.h"
#include "support/meshes.h"
#include "support/scenes.h"

static Settings settings_of(const LoadedScene *loaded, const Method *method, Show show)
{
    gpu_require(loaded, method);
    Settings settings = settings_default();
    settings.method = method;
    settings.show = show;
    return settings;
}

static Tally verified(LoadedScene *loaded, const Settings *settings, Viewpoint viewpoint,
                      uint32_t cameras)
{
    Tally tally;
    Error error;
    assert_ok(verify_scene(loaded, settings, &viewpoint, cameras, &tally, &error), error);
    return tally;
}

static Tally assert_verifies(const Method *method, const GpuClusterLimits *limits, uint32_t cameras)
{
    LoadedScene *loaded = gpu_load(random_scene(11, 150));
    const Settings settings = settings_of(loaded, method, SHOW_IDS);
    force_clusters(loaded->renderer, limits);
    return verified(loaded, &settings, viewpoint_from_origin(200, 120), cameras);
}

static void assert_full_lists_drop_nothing(const Method *method)
{
    const GpuClusterLimits roomy = {
        .instances = 1000, .spans = {{1000}}, .cluster_tasks = 10000, .stream_indices = 1000000};
    const uint64_t fewest = assert_verifies(method, &roomy, 7).pictures.drawn_triangles;
    for (int list = 0; list < 4; list++) {
        GpuClusterLimits limits = roomy;
        uint32_t *const sizes[] = {&limits.instances, &limits.spans.raw[0], &limits.cluster_tasks,
                                   &limits.stream_indices};
        *sizes[list] = 9;
        assert_true(assert_verifies(method, &limits, 7).pictures.drawn_triangles > fewest);
    }
}

TEST(mirrored_sheared_and_double_sided_clusters_change_no_pixel)
{
    const PictureTally tally = assert_verifies(&MULTIDRAW, NULL, 40).pictures;
    assert_true(tally.drawn_triangles < tally.triangles / 10);
}

TEST(when_a_list_is_full_objects_are_drawn_whole)
{
    assert_full_lists_drop_nothing(&MULTIDRAW);
}

TEST(mesh_shaders_change_no_pixel)
{
    assert_verifies(&MESH_SHADER, NULL, 20);
}

TEST(the_compute_rasteriser_agrees_with_the_hardware)
{
    const PictureTally tally = assert_verifies(&COMPUTE_RASTER, NULL, 20).pictures;
    assert_true(tally.strays < tally.pixels / 5000);
    assert_full_lists_drop_nothing(&COMPUTE_RASTER);
}

// In so small a picture, the leaves' outlines are more than 0.1% of the pixels.
TEST(cut_outs_verify_in_compute_at_a_small_size)
{
    LoadedScene *loaded = gpu_load_builtin("forest", 300);
    const Settings settings = settings_of(loaded, &COMPUTE_RASTER, SHOW_IDS);
    const Viewpoint viewpoint = {.camera = loaded->scene.cameras[0], .width = 160, .height = 100};
    const Tally tally = verified(loaded, &settings, viewpoint, 11);
    assert_true(tally.pictures.strays < tally.pictures.pixels / 1000);
}

static Image picture_by(LoadedScene *loaded, const Method *method, Show show,
                        const Viewpoint *viewpoint)
{
    const Settings settings = settings_of(loaded, method, show);
    gpu_draw(loaded, &settings, viewpoint);
    gpu_draw(loaded, &settings, viewpoint);
    return renderer_read_color(loaded->renderer);
}

static void assert_like_multidraw(LoadedScene *loaded, const Method *method, Show show,
                                  const Viewpoint *viewpoint, int tolerance, double share)
{
    const Image theirs = picture_by(loaded, method, show, viewpoint),
                usual = picture_by(loaded, &MULTIDRAW, show, viewpoint);
    const double differing = share_differing(&theirs, &usual, tolerance);
    free(theirs.pixels);
    free(usual.pixels);
    if (differing > share)
        stop_test("%s differs in %g of the pixels", method->name, differing);
}

// Textures, shadows, alpha masks, skins and blending.
static void assert_shades_like_multidraw(const Method *method, double share)
{
    const char *const names[] = {"forest", "crowd"};
    for (size_t i = 0; i < LENGTH(names); i++) {
        gpu_require(gpu_load(scene_empty()), method);
        Scene scene = builtin_find(names[i])->build(&(BuiltinOptions){.objects = 60});
        arrlast(scene.materials).alpha_mode = ALPHA_BLEND;
        arrlast(scene.materials).base_color[3] = 0.5f;
        const Viewpoint viewpoint = {scene.cameras[0], 240, 135, true, .seconds = 0.3};
        assert_like_multidraw(gpu_load(scene), method, SHOW_SHADED, &viewpoint, 12, share);
    }
}

TEST(mesh_shaders_shade_as_multidraw_does)
{
    assert_shades_like_multidraw(&MESH_SHADER, 0.001);
}

// Its derivatives are exact, where the hardware's are those of a 2 x 2 quad.
TEST(compute_shades_as_multidraw_does)
{
    assert_shades_like_multidraw(&COMPUTE_RASTER, 0.02);
}

// Every edge runs through pixel centres, and small triangles meet large ones.
TEST(the_two_rasterisers_share_one_fill_rule)
{
    Scene scene = scene_of_shapes();
    const float unit = 1.0f / 64; // a pixel, at depth 1
    const vec3s middle = v3(0.5f * unit, 0.5f * unit, -1);
    add_object(&scene, QUAD, 0, placed(middle, v3(28 * unit, 28 * unit, 1)));
    for (int x = -4; x <= 4; x++)
        for (int y = -4; y <= 4; y++)
            if (abs(x) == 4 || abs(y) == 4)
                add_object(&scene, QUAD, 0,
                           placed(v3_along(middle, v3((float)x, (float)y, 0), 8 * unit),
                                  v3(4 * unit, 4 * unit, 1)));
    const Viewpoint viewpoint = viewpoint_from_origin(128, 128);
    assert_like_multidraw(gpu_load(scene), &COMPUTE_RASTER, SHOW_IDS, &viewpoint, 0, 0);
}

static uint32_t black_pixels(const Image *image)
{
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        count += (image->pixels[4 * i] | image->pixels[4 * i + 1] | image->pixels[4 * i + 2]) == 0;
    return count;
}

// From inside a closed mesh, any crack between levels of detail shows the background.
static void assert_hierarchy_has_no_cracks(const Method *method)
{
    gpu_require(gpu_load(scene_empty()), method);
    Scene scene = scene_of_shapes();
    scene.materials[0].double_sided = true;
    add_object(&scene, add_mesh(&scene, make_bumpy_ball(72, BALL_CHARTS)), 0,
               placed(v3(1.5f, 0, -1), v3(-3, 3, 3.5f)));
    LoadedScene *loaded = gpu_load(scene);
    assert_non_null(arrlast(loaded->layout.shapes).paged);

    Settings settings = settings_of(loaded, method, SHOW_IDS);
    settings.cull = CULL_CORE | CULL_CLUSTER;
    Viewpoint viewpoint = viewpoint_from_origin(320, 180);
    viewpoint.camera.near = 0.001f;
    uint64_t finer = UINT64_MAX;
    for (int error = 0; error < 9; error = 2 * error + 1) {
        settings.lod_error = (float)error / 2;
        const uint64_t triangles = gpu_draw(loaded, &settings, &viewpoint).drawn_triangles;
        const Image ids = renderer_read_color(loaded->renderer);
        assert_int_equal(black_pixels(&ids), 0);
        free(ids.pixels);
        assert_true(triangles < finer); // although the object itself is always at full detail
        finer = triangles;
    }
}

TEST(a_large_mesh_is_cut_without_cracks)
{
    assert_hierarchy_has_no_cracks(&MULTIDRAW);
}

TEST(a_large_mesh_has_no_holes_in_compute)
{
    assert_hierarchy_has_no_cracks(&COMPUTE_RASTER);
}

TEST(copies_of_a_large_mesh_have_the_same_detail_in_compute_near_and_far)
{
    gpu_require(gpu_load(scene_empty()), &COMPUTE_RASTER);
    Scene scene = scene_of_shapes();
    const uint32_t large = add_mesh(&scene, make_bumpy_ball(72, BALL_CHARTS));
    add_at(&scene, large, 0, v3(-1, -1, -0.7f), 1);
    for (int i = 0; i < 60; i++) {
        const float depth = 3 + (float)i;
        add_at(&scene, large, 0, v3(depth * sinf(depth), 0.8f * depth * cosf(3 * depth), -depth),
               1);
    }
    const Viewpoint viewpoint = viewpoint_from_origin(320, 240);
    assert_like_multidraw(gpu_load(scene), &COMPUTE_RASTER, SHOW_IDS, &viewpoint, 0, 0.0002);
}

TEST(clusters_show_in_their_own_colours_and_whole_objects_in_grey)
{
    Scene scene = scene_of_shapes();
    add_object(&scene, BALL, 0, placed(v3(0, 0, -2), v3(1, 1, 1)));
    LoadedScene *loaded = gpu_load(scene);
    const Viewpoint viewpoint = viewpoint_from_origin(64, 64);
    Settings settings = settings_of(loaded, &MULTIDRAW, SHOW_CLUSTERS);
    for (int clustered = 1; clustered >= 0; clustered--) {
        settings.cull = clustered ? CULL_ALL : CULL_CORE;
        const FrameReport report = gpu_draw(loaded, &settings, &viewpoint);
        const Image image = renderer_read_color(loaded->renderer);
        const uint8_t *middle = &image.pixels[(size_t)4 * (32 * 64 + 32)];
        assert_int_equal(middle[0] != middle[1] || middle[1] != middle[2], clustered);
        assert_int_equal(report.clusters_drawn > 0 &&
                             report.clusters_drawn <= report.clusters_tested,
                         clustered);
        free(image.pixels);
    }
}

TEST(faces_in_one_plane_tie_in_the_compute_rasteriser_too)
{
    Scene scene = scene_of_shapes();
    for (int i = 0; i < 200; i++) {
        const vec3s spot =
            v3(0.37f * (float)(i % 20) - 3, -1, -2 - 0.41f * (float)(i - i % 20) / 20);
        add_object(&scene, CUBE, 0, transform_upright(spot, (float)i, v3(0.3f, 0.1f, 0.3f)));
    }
    LoadedScene *loaded = gpu_load(scene);
    const Settings settings = settings_of(loaded, &COMPUTE_RASTER, SHOW_IDS);
    const Tally tally = verified(loaded, &settings, viewpoint_from_origin(160, 100), 1);
    if (gpu_can()->software) // on NVIDIA both rasterisers pick the same faces here
        assert_true(tally.pictures.ties > 100);
}

TEST(a_skinned_mesh_loses_triangles_in_any_pose_and_no_pixel)
{
    LoadedScene *loaded = gpu_load_builtin("crowd", 12);
    force_clusters(loaded->renderer, NULL);
    for (int pose = 0; pose < 3; pose++) {
        const Viewpoint viewpoint = {loaded->scene.cameras[0], 240, 135, true,
                                     .seconds = 0.4 * pose};
        Settings settings = plain_settings(&MULTIDRAW);
        settings.show = SHOW_IDS;
        settings.lod_error = 0;
        Picture culled = picture_take(loaded, &settings, &viewpoint);
        settings.cull = CULL_CORE;
        Picture whole = picture_take(loaded, &settings, &viewpoint);
        assert_memory_equal(culled.depth, whole.depth,
                            sizeof(float) * viewpoint.width * viewpoint.height);
        assert_true(culled.report.drawn_triangles < whole.report.drawn_triangles / 2);
        picture_free(&culled);
        picture_free(&whole);
    }
}

TEST(a_tree_over_clusters_smaller_than_a_pixel_changes_no_pixel)
{
    Scene scene = scene_of_shapes();
    const uint32_t dense = add_mesh(&scene, make_bumpy_ball(54, BALL_SMOOTH));
    for (uint32_t i = 0; i < 12; i++)
        add_object(&scene, dense, 0, random_transform(i, 20));
    LoadedScene *loaded = gpu_load(scene);
    const uint32_t clusters = 12 * arrlast(loaded->layout.shapes).cluster_counts[0];
    Settings settings = plain_settings(&MULTIDRAW);
    settings.show = SHOW_IDS;
    settings.lod_error = 0;
    for (uint32_t i = 0; i < 4; i++) {
        const Viewpoint viewpoint = {
            camera_looking_at(v3(9.0f * (float)i, 5, 60), v3(0, 0, 0), 1, 1), .width = 40 + 23 * i,
            30 + 17 * i};
        settings.cull = CULL_CORE | CULL_CLUSTER;
        Picture culled = picture_take(loaded, &settings, &viewpoint);
        assert_true(culled.report.clusters_drawn > 0 &&
                    culled.report.clusters_drawn < clusters / 8);
        assert_true(culled.report.clusters_tested < clusters);
        settings.cull = CULL_CORE;
        assert_int_equal(pixels_changed(loaded, &settings, &viewpoint, &culled), 0);
        picture_free(&culled);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skinned_mesh_loses_triangles_in_any_pose_and_no_pixel),
        cmocka_unit_test(mirrored_sheared_and_double_sided_clusters_change_no_pixel),
        cmocka_unit_test(when_a_list_is_full_objects_are_drawn_whole),
        cmocka_unit_test(mesh_shaders_change_no_pixel),
        cmocka_unit_test(the_compute_rasteriser_agrees_with_the_hardware),
        cmocka_unit_test(cut_outs_verify_in_compute_at_a_small_size),
        cmocka_unit_test(mesh_shaders_shade_as_multidraw_does),
        cmocka_unit_test(compute_shades_as_multidraw_does),
        cmocka_unit_test(the_two_rasterisers_share_one_fill_rule),
        cmocka_unit_test(a_large_mesh_is_cut_without_cracks),
        cmocka_unit_test(a_large_mesh_has_no_holes_in_compute),
        cmocka_unit_test(copies_of_a_large_mesh_have_the_same_detail_in_compute_near_and_far),
        cmocka_unit_test(clusters_show_in_their_own_colours_and_whole_objects_in_grey),
        cmocka_unit_test(faces_in_one_plane_tie_in_the_compute_rasteriser_too),
        cmocka_unit_test(a_tree_over_clusters_smaller_than_a_pixel_changes_no_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
