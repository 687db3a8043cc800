// Situations in which other GPU-driven renderers lost objects or crashed. Each is drawn with every
// kind of culling, and must come out as it does with none.
#include "support/gpu.h"

#include "app/verify/verify.h"
#include "lib/passes/clusters.h"
#include "support/scenes.h"

static LoadedScene *load_with_clusters(Scene scene)
{
    LoadedScene *loaded = gpu_load(scene);
    force_clusters(loaded->renderer, NULL);
    return loaded;
}

// Twice: first against the pyramid of whatever came before, then against its own.
static PictureTally assert_right(LoadedScene *loaded, const Viewpoint *viewpoint)
{
    const Settings settings = settings_default();
    PictureTally tally;
    Error error;
    for (int frame = 0; frame < 2; frame++) {
        tally = (PictureTally){0};
        assert_ok(check_picture(loaded, &settings, viewpoint, &tally, &error), error);
    }
    assert_ok(check_lists(loaded, &settings, viewpoint, &(ListTally){0}, &error), error);
    return tally;
}

static uint32_t pixels_showing(const LoadedScene *loaded, uint32_t object)
{
    const Image ids = renderer_read_color(loaded->renderer);
    uint32_t count = 0;
    for (size_t i = 0; i < (size_t)ids.width * ids.height; i++) {
        const uint32_t shown = object_of_color(&ids.pixels[4 * i]);
        count += shown < count_of(loaded->layout.objects) &&
                 loaded->layout.scene_objects[shown] == object;
    }
    free(ids.pixels);
    return count;
}

// A quad over these pixels of viewpoint_from_origin, counted from the bottom left.
static uint32_t add_panel(Scene *scene, const Viewpoint *viewpoint, float depth, float left,
                          float bottom, float right, float top)
{
    const float unit = 2 * depth / (float)viewpoint->height;
    const vec3s center = v3((left + right - (float)viewpoint->width) / 2 * unit,
                            (bottom + top - (float)viewpoint->height) / 2 * unit, -depth);
    return add_object(scene, QUAD, 0,
                      placed(center, v3((right - left) / 2 * unit, (top - bottom) / 2 * unit, 1)));
}

TEST(a_gap_in_the_last_row_or_column_of_an_odd_size)
{
    const Viewpoint viewpoint = viewpoint_from_origin(1001, 563);
    for (int axis = 0; axis < 2; axis++) {
        Scene scene = scene_of_shapes();
        add_panel(&scene, &viewpoint, 1, -9, -9, axis ? 1010 : 1000, axis ? 562 : 570);
        const uint32_t peeking = add_panel(&scene, &viewpoint, 5, 700, 300, 1005, 567);
        add_panel(&scene, &viewpoint, 5, 100, 100, 300, 300);
        LoadedScene *loaded = load_with_clusters(scene);
        assert_int_equal(assert_right(loaded, &viewpoint).occluded, 1);
        assert_int_equal(pixels_showing(loaded, peeking), axis ? 301 : 263);
    }
}

TEST(an_object_behind_a_thin_slit_slid_pixel_by_pixel)
{
    Viewpoint viewpoint = viewpoint_from_origin(96, 64);
    Scene scene = scene_of_shapes();
    add_panel(&scene, &viewpoint, 1, -200, -9, 21, 73);
    add_panel(&scene, &viewpoint, 1, 22, -9, 300, 73);
    const uint32_t behind = add_panel(&scene, &viewpoint, 1000, 20, 10, 59, 49);
    LoadedScene *loaded = load_with_clusters(scene);
    for (int step = 0; step < 36; step++) {
        viewpoint.camera.eye.x = (float)step * -2 / 64;
        assert_right(loaded, &viewpoint);
        assert_int_equal(pixels_showing(loaded, behind), 39);
    }
}

TEST(a_camera_inside_a_volume_or_with_one_across_its_near_plane)
{
    Scene scene = scene_of_shapes();
    scene.materials[0].double_sided = true;
    const uint32_t around = add_object(&scene, BALL, 0, placed(v3(0, 0, 1), v3(9, 9, 9)));
    const uint32_t across = add_object(&scene, CUBE, 0, placed(v3(0.5f, 0, 0), v3(0.1f, 0.1f, 3)));
    add_object(&scene, QUAD, 0, placed(v3(-1, 0, -2), v3(1, 1, 1)));
    LoadedScene *loaded = load_with_clusters(scene);
    const Viewpoint viewpoint = viewpoint_from_origin(160, 90);
    assert_right(loaded, &viewpoint);
    assert_true(pixels_showing(loaded, around) > 1000 && pixels_showing(loaded, across) > 100);
}

TEST(a_large_object_at_the_edge_of_a_wide_view)
{
    Scene scene = scene_of_shapes();
    add_object(&scene, QUAD, 0, placed(v3(0, 0, -20), v3(500, 500, 1))); // nearer by distance only
    const uint32_t large = add_object(&scene, BALL, 0, placed(v3(74, 0, -10), v3(8, 8, 8)));
    LoadedScene *loaded = load_with_clusters(scene);
    Viewpoint viewpoint = viewpoint_from_origin(160, 90);
    viewpoint.camera.fov = glm_rad(150);
    assert_right(loaded, &viewpoint);
    assert_true(pixels_showing(loaded, large) > 50);
}

TEST(an_orthographic_camera)
{
    LoadedScene *loaded = load_with_clusters(random_scene(2, 400));
    Viewpoint viewpoint = viewpoint_from_origin(160, 90);
    viewpoint.camera =
        (Camera){v3(0, 0, 20), v3(0, 0, -1), v3(0, 1, 0), .half_height = 5, .near = 0, .far = 40};
    const PictureTally tally = assert_right(loaded, &viewpoint);
    assert_true(tally.occluded > 0 && tally.outside_frustum > 0);
}

TEST(a_flat_quad_does_not_hide_itself_face_on_or_at_a_grazing_angle)
{
    const float degrees[] = {0, 45, 88, 89.5f};
    for (size_t i = 0; i < LENGTH(degrees); i++) {
        Scene scene = scene_of_shapes();
        add_object(&scene, QUAD, 0,
                   transform_upright(v3(0.02f, 0, -30), -glm_rad(degrees[i]), v3(25, 9, 1)));
        LoadedScene *loaded = load_with_clusters(scene);
        const Viewpoint viewpoint = viewpoint_from_origin(321, 181);
        const PictureTally tally = assert_right(loaded, &viewpoint);
        assert_true(tally.covered > 0 && tally.occluded == 0);
    }
}

TEST(a_mesh_far_from_its_pivot_turned_scaled_by_100_and_sheared)
{
    Scene scene = scene_of_shapes();
    Mesh *ball = &scene.meshes[BALL];
    for (uint32_t i = 0; i < count_of(ball->vertices); i++)
        ball->vertices[i].position.x += 50;
    const Transform parent = placed(v3(0, 0, 0), v3(100, 30, 100));
    for (int i = 0; i < 40; i++) {
        const versors turn = glms_quatv(0.157f * (float)i, v3(0.1f, 1, 0.05f));
        const Transform child = transform_from_matrix(
            glms_scale(glms_quat_mat4(glms_quat_normalize(turn)), v3(1, 4, 1)));
        add_object(&scene, BALL, 0, transform_multiply(&parent, &child));
    }
    const Viewpoint viewpoint = viewpoint_from_origin(320, 180);
    const PictureTally tally = assert_right(load_with_clusters(scene), &viewpoint);
    assert_true(tally.covered > 50 && tally.outside_frustum > 20);
}

TEST(scales_of_plus_and_minus_one_together)
{
    Scene scene = scene_of_shapes();
    const uint32_t plain = add_object(&scene, QUAD, 0, placed(v3(-2, 0, -4), v3(1, 1, 1)));
    const uint32_t mirrored = add_object(&scene, QUAD, 0, placed(v3(2, 0, -4), v3(-1, 1, 1)));
    const uint32_t turned_away = add_object(&scene, QUAD, 0, placed(v3(0, 2, -4), v3(1, 1, -1)));
    LoadedScene *loaded = load_with_clusters(scene);
    const Viewpoint viewpoint = viewpoint_from_origin(80, 80);
    assert_right(loaded, &viewpoint);
    assert_true(pixels_showing(loaded, plain) == 400 && pixels_showing(loaded, mirrored) == 400);
    assert_int_equal(pixels_showing(loaded, turned_away), 0);
}

TEST(a_close_stretched_mesh_in_a_wide_view)
{
    Scene scene = scene_of_shapes();
    add_object(&scene, BALL, 0, transform_upright(v3(1.3f, 0.3f, -0.6f), 0.6f, v3(0.3f, 1, 3)));
    add_object(&scene, BALL, 0, transform_upright(v3(-1.3f, 0.3f, -0.6f), 0.2f, v3(-1, 4, 0.2f)));
    Viewpoint viewpoint = viewpoint_from_origin(320, 180);
    viewpoint.camera.fov = glm_rad(140);
    const PictureTally tally = assert_right(load_with_clusters(scene), &viewpoint);
    assert_true(tally.covered > 2000 && tally.drawn_triangles < tally.triangles * 2 / 3);
}

TEST(a_scene_far_from_the_origin_looks_as_it_does_there)
{
    Image pictures[2];
    for (int far = 0; far < 2; far++) {
        const vec3s origin = glms_vec3_scale(v3(35000, -60000, 1000000), (float)far);
        Scene scene = random_scene(4, 50);
        for (uint32_t i = 0; i < 3 * count_of(scene.objects); i++) {
            float *offset = &scene.objects[i / 3].transform.rows[i % 3][3];
            *offset = roundf(*offset * 4) / 4 + origin.raw[i % 3];
        }
        LoadedScene *loaded = load_with_clusters(scene);
        Viewpoint viewpoint = viewpoint_from_origin(160, 90);
        viewpoint.camera.eye = glms_vec3_add(origin, v3(0, 0, 8));
        assert_true(assert_right(loaded, &viewpoint).covered > 1000);
        pictures[far] = renderer_read_color(loaded->renderer);
    }
    assert_true(share_differing(&pictures[0], &pictures[1], 0) == 0);
    free(pictures[0].pixels);
    free(pictures[1].pixels);
}

// No software driver holds that many objects, so the dispatch is tried by itself, sized by the CPU
// and then by the GPU.
TEST(one_item_more_than_65535_work_groups_hold)
{
    static const char SHADER[] =
        "#include \"core/lists.glsl\"\n"
        "void main() {\n"
        "    if (invocation_index() > 65535 * 64 || gl_LocalInvocationIndex > 0) return;\n"
        "    atomicAdd(counters.visible_count, 1);\n"
        "    atomicMax(counters.draw_count, invocation_index());\n"
        "    DISPATCH_INCLUDE(counters.groups.dispatch, work_group_index());\n"
        "}\n";
    Renderer *r = gpu_load(scene_empty())->renderer;
    scratch_text("wide.comp", SHADER);
    r->gpu.programs->places.folder = scratch_path("");
    Pass pass = {.shaders = {"wide.comp"},
                 .writes = {LIST_BLOCKS(&r->lists)},
                 .groups = per_item(65535 * 64 + 1)};
    run_pass(&r->gpu, &pass);
    pass.indirect = DISPATCH_OVER(&r->lists, groups);
    run_pass(&r->gpu, &pass);
    GpuCounters counters;
    buffer_read(&r->gpu, r->lists.counters, 0, sizeof counters, &counters);
    assert_int_equal(counters.visible_count, 2 * 65536);
    assert_int_equal(counters.draw_count, 65535 * 64);
}

TEST(everything_visible_at_once)
{
    enum { SIDE = 260 }; // more groups than one row of a dispatch
    const Viewpoint viewpoint = viewpoint_from_origin(SIDE, SIDE);
    Scene scene = scene_of_shapes();
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            add_panel(&scene, &viewpoint, 10, (float)x + 0.2f, (float)y + 0.3f, (float)x + 0.9f,
                      (float)y + 0.8f);
    const PictureTally tally = assert_right(gpu_load(scene), &viewpoint);
    assert_true(tally.covered == (uint64_t)SIDE * SIDE && tally.occluded == 0);
}

TEST(a_full_frame_and_empty_sky_in_turn)
{
    LoadedScene *loaded = load_with_clusters(random_scene(6, 200));
    const Settings settings = settings_default();
    for (int frame = 0; frame < 6; frame++) {
        Viewpoint viewpoint = viewpoint_from_origin(160, 90);
        viewpoint.camera.eye.z = frame % 2 ? -100 : 15;
        PictureTally tally = {0};
        Error error;
        assert_ok(check_picture(loaded, &settings, &viewpoint, &tally, &error), error);
        assert_true(frame % 2 ? tally.covered == 0 && tally.drawn_triangles == 0
                              : tally.covered > 1000);
    }
}

TEST(shrinking_to_a_pixel_restoring_and_enlarging)
{
    LoadedScene *loaded = load_with_clusters(random_scene(7, 200));
    const uint32_t sizes[][2] = {{160, 90}, {1, 1}, {160, 90}, {700, 3}, {2, 500}, {513, 257}};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        const Viewpoint viewpoint = viewpoint_from_origin(sizes[i][0], sizes[i][1]);
        assert_right(loaded, &viewpoint);
    }
}

TEST(zero_scale_coincident_and_far_objects_do_not_affect_their_neighbours)
{
    Scene scene = random_scene(8, 100);
    add_object(&scene, BALL, 0, placed(v3(0, 0, -1), v3(0, 0, 0)));
    add_object(&scene, BALL, 0, placed(v3(0, 1, -3), v3(1, 0, 1)));
    add_object(&scene, BALL, 0, placed(v3(1e30f, 0, -1e30f), v3(1, 1, 1)));
    for (int i = 0; i < 70; i++)
        add_object(&scene, CUBE, 0, placed(v3(1, 0, -2), v3(0.2f, 0.2f, 0.2f)));
    const Viewpoint viewpoint = viewpoint_from_origin(160, 90);
    assert_true(assert_right(load_with_clusters(scene), &viewpoint).covered > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_in_the_last_row_or_column_of_an_odd_size),
        cmocka_unit_test(an_object_behind_a_thin_slit_slid_pixel_by_pixel),
        cmocka_unit_test(a_camera_inside_a_volume_or_with_one_across_its_near_plane),
        cmocka_unit_test(a_large_object_at_the_edge_of_a_wide_view),
        cmocka_unit_test(an_orthographic_camera),
        cmocka_unit_test(a_flat_quad_does_not_hide_itself_face_on_or_at_a_grazing_angle),
        cmocka_unit_test(a_mesh_far_from_its_pivot_turned_scaled_by_100_and_sheared),
        cmocka_unit_test(scales_of_plus_and_minus_one_together),
        cmocka_unit_test(a_close_stretched_mesh_in_a_wide_view),
        cmocka_unit_test(a_scene_far_from_the_origin_looks_as_it_does_there),
        cmocka_unit_test(one_item_more_than_65535_work_groups_hold),
        cmocka_unit_test(everything_visible_at_once),
        cmocka_unit_test(a_full_frame_and_empty_sky_in_turn),
        cmocka_unit_test(shrinking_to_a_pixel_restoring_and_enlarging),
        cmocka_unit_test(zero_scale_coincident_and_far_objects_do_not_affect_their_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
