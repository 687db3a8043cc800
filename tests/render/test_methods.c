#include "support/clips.h"
#include "support/drawing.h"

#include "app/methods/methods.h"
#include "app/scene/builtin/kit/paint.h"
#include "app/scene/builtin/kit/shapes.h"
#include "app/verify/verify.h"

static const Method *const SIX[] = {&MULTIDRAW, &PER_OBJECT, &INSTANCED,
                                    &CPU_CULL,  &READBACK,   &PER_BATCH};

static uint32_t add_ball(Scene *scene)
{
    Ring rings[13];
    for (size_t i = 0; i < LENGTH(rings); i++)
        rings[i] =
            (Ring){i % 12 ? sinf(GLM_PIf * (float)i / 12) : 0, -cosf(GLM_PIf * (float)i / 12), 0};
    Shapes shapes = shapes_start();
    shapes_lathe(&shapes, &(Lathe){rings, LENGTH(rings), 24, .smooth = true, .uv_size = v2(2, 2)});
    return shapes_finish(&shapes, scene, "shape");
}

// Moves to and fro along Z, far enough to change its level and to pass the draw distance.
static void add_mover(Scene *scene, uint32_t object, float phase)
{
    if (!scene->clips) {
        const Joint joint =
            add_sliding_joint(scene, (vec3s[]){v3(0, 0, 0), v3(0, 0, -25), v3(0, 0, 0)}, 3);
        add_clip(scene, &joint, 1, NULL, 0);
    }
    add_resting_mover(
        scene, (Mover){scene->objects[object].transform, transform_identity(), object, 0, phase});
}

// All that could tell the methods apart: levels of detail, a draw distance, moving and blended
// objects, and textures in several sizes, slots and sampler modes. It lies all round the camera.
static Scene mixed_scene(void)
{
    Scene scene = scene_empty();
    Random random = {4};
    const uint32_t ball = add_ball(&scene), square = add_mesh(&scene, make_quad(2));
    for (uint32_t i = 0; i < 3; i++)
        paint_finish(paint_mottled(16u << i, 0xc04020u >> (4 * i), 0.5f, &random), &scene);
    scene.materials[1].maps[MAP_BASE_COLOR].sampler.wrap[0] = WRAP_CLAMP;
    scene.materials[2].maps[MAP_EMISSIVE] = map_of_image(0);
    scene.materials[2].emissive[0] = 1;
    add_tint(&scene, v3(0, 1, 0), 1);
    add_tint(&scene, v3(0, 0, 1), 0.5f);
    for (uint32_t i = 0; i < 400; i++) {
        const vec3s at = v3(random_between(&random, -20, 20), random_between(&random, -6, 6),
                            random_between(&random, -45, 15));
        add_at(&scene, i % 3 ? ball : square, i % 5, at, random_between(&random, 0.3f, 1.2f));
        if (i % 4 == 0)
            add_mover(&scene, i, random_between(&random, 0, 2));
    }
    arrput(scene.cameras, camera_looking_at(v3(0, 0, 0), v3(0, 0, -1), 1, 0.1f));
    scene.draw_distance = 30;
    return scene;
}

TEST(all_six_draw_the_same_picture)
{
    LoadedScene *loaded = gpu_load(mixed_scene());
    Viewpoint viewpoint = first_viewpoint(loaded);
    viewpoint.animated = true;
    viewpoint.seconds = 0.7;
    Settings settings = plain_settings(&MULTIDRAW);
    Picture expected = picture_take(loaded, &settings, &viewpoint);
    for (size_t i = 0; i < LENGTH(SIX); i++) {
        settings.method = SIX[i];
        if (pixels_changed(loaded, &settings, &viewpoint, &expected) > 0)
            stop_test("%s draws another picture", SIX[i]->name);
    }

    // Each of these does show in this picture.
    Settings full_detail = plain_settings(&INSTANCED), boundless = full_detail;
    full_detail.lod_error = 0;
    boundless.cull = 0;
    assert_true(pixels_changed(loaded, &full_detail, &viewpoint, &expected) > 50);
    assert_true(pixels_changed(loaded, &boundless, &viewpoint, &expected) > 50);
    viewpoint.animated = false;
    assert_true(pixels_changed(loaded, &settings, &viewpoint, &expected) > 50);
    picture_free(&expected);
}

TEST(each_method_passes_verify_with_both_compactions)
{
    LoadedScene *loaded = gpu_load(mixed_scene());
    Viewpoint viewpoint = first_viewpoint(loaded);
    viewpoint.animated = true;
    for (size_t i = 0; i < 2 * LENGTH(SIX); i++) {
        Settings settings = plain_settings(SIX[i / 2]);
        settings.compaction = i % 2 ? COMPACTION_SCAN : COMPACTION_ATOMIC;
        if (settings_in_use(&settings).compaction != settings.compaction)
            continue;
        Tally tally;
        Error error;
        if (!verify_scene(loaded, &settings, &viewpoint, 7, &tally, &error))
            stop_test("%s, %s: %s", SIX[i / 2]->name, COMPACTION_NAMES[i % 2], error.text);
        assert_true(tally.lists.kept > 0 && tally.lists.commands > 0);
    }
}

TEST(each_method_makes_the_calls_that_its_name_says)
{
    LoadedScene *loaded = load_grid(1000, 300);
    const Viewpoint viewpoint = first_viewpoint(loaded);
    FrameReport reports[LENGTH(SIX)];
    for (size_t i = 0; i < LENGTH(SIX); i++) {
        Settings settings = plain_settings(SIX[i]);
        settings.cull = CULL_CORE;
        settings.show = SHOW_IDS;
        reports[i] = gpu_draw(loaded, &settings, &viewpoint);
    }
    const uint32_t kept = reports[0].drawn_objects, in_use = reports[0].commands;
    assert_in_range(in_use, 2, 150);
    const uint32_t calls[] = {1, 1000, 300, in_use, in_use, 300};
    for (size_t i = 0; i < LENGTH(SIX); i++) {
        assert_int_equal(reports[i].draw_calls, calls[i]);
        assert_int_equal(reports[i].drawn_objects, SIX[i]->submits_all ? 1000 : kept);
        assert_int_equal(reports[i].too_far, SIX[i]->submits_all ? 0 : reports[0].too_far);
    }
}

TEST(what_is_behind_the_camera_costs_no_more_than_what_is_before_it)
{
    Scene scene = scene_empty();
    add_at(&scene, add_ball(&scene), add_tint(&scene, v3(1, 1, 1), 1), v3(0, 0, -40), 1);
    arrput(scene.cameras, camera_looking_at(v3(0, 0, 0), v3(0, 0, -1), 1, 0.1f));
    LoadedScene *loaded = gpu_load(scene);
    Settings settings = plain_settings(&INSTANCED);
    settings.show = SHOW_IDS;
    const Viewpoint viewpoint = first_viewpoint(loaded),
                    turned = viewpoint_after(viewpoint, 1, GLM_PIf);
    const uint64_t seen = gpu_draw(loaded, &settings, &viewpoint).drawn_triangles;
    assert_in_range(seen, 1, loaded->layout.batches[0].index_count / 3 / 4);
    assert_int_equal(gpu_draw(loaded, &settings, &turned).drawn_triangles, seen);
}

TEST(the_cpu_culls_a_large_view_on_all_cores_as_the_reference_does)
{
    LoadedScene *loaded = load_grid(40000, 10);
    Settings settings = plain_settings(&CPU_CULL);
    settings.distance = 620;
    const Viewpoint viewpoint = {camera_looking_at(v3(0, 550, 1), v3(0, 0, 0), 0.85f, 0.1f), 8,
                                 .height = 8};
    ListTally tally = {0};
    Error error;
    assert_ok(check_lists(loaded, &settings, &viewpoint, &tally, &error), error);
    assert_true(tally.kept > 20000 && tally.too_far > 0 && tally.outside_frustum > 0);
}

TEST(an_empty_scene_draws_nothing_in_every_way)
{
    LoadedScene *loaded = load_grid(0, 0);
    const Viewpoint viewpoint = first_viewpoint(loaded);
    for (size_t i = 0; i < 2 * LENGTH(SIX); i++) {
        Settings settings = plain_settings(SIX[i / 2]);
        settings.show = SHOW_IDS;
        settings.compaction = i % 2 ? COMPACTION_SCAN : COMPACTION_ATOMIC;
        assert_int_equal(gpu_draw(loaded, &settings, &viewpoint).commands, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_six_draw_the_same_picture),
        cmocka_unit_test(each_method_passes_verify_with_both_compactions),
        cmocka_unit_test(each_method_makes_the_calls_that_its_name_says),
        cmocka_unit_test(what_is_behind_the_camera_costs_no_more_than_what_is_before_it),
        cmocka_unit_test(the_cpu_culls_a_large_view_on_all_cores_as_the_reference_does),
        cmocka_unit_test(an_empty_scene_draws_nothing_in_every_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
