#include "support/gpu.h"

#include <string.h>

#include "app/verify/verify.h"
#include "base/embedded.h"
#include "lib/passes/clusters.h"
#include "support/scenes.h"

static Tally verified(LoadedScene *loaded, uint32_t cameras)
{
    const Settings settings = settings_default();
    const Viewpoint viewpoint = {.camera = loaded->scene.cameras[0], .width = 160, .height = 90};
    Tally tally;
    Error error;
    assert_ok(verify_scene(loaded, &settings, &viewpoint, cameras, &tally, &error), error);
    return tally;
}

TEST(counts_around_a_work_group_pass_over_100_cameras)
{
    const uint32_t counts[] = {0, 1, 63, 64, 65};
    for (size_t i = 0; i < LENGTH(counts); i++) {
        const ListTally lists = verified(gpu_load_builtin("grid", counts[i]), 100).lists;
        assert_int_equal(lists.kept + lists.outside_frustum + lists.too_far, 100 * counts[i]);
        assert_int_equal(lists.kept > 0, counts[i] > 0);
    }
}

TEST(a_hundred_thousand_and_three_objects_pass)
{
    const Tally tally = verified(gpu_load_builtin("grid", 100003), 100);
    assert_true(tally.lists.kept > 10000 && tally.lists.outside_frustum > 0 &&
                tally.lists.too_far > 0);
}

TEST(moving_cars_cut_out_leaves_and_walking_figures_pass)
{
    assert_true(verified(gpu_load_builtin("city", 1500), 30).pictures.occluded > 0);
    assert_true(verified(gpu_load_builtin("forest", 150), 15).pictures.covered > 0);
    assert_true(verified(gpu_load_builtin("crowd", 60), 15).pictures.covered > 0);
}

typedef struct {
    const char *path, *right, *wrong; // the first `right` in the file becomes `wrong`
    const char *message;
} Mistake;

static void assert_caught(const Mistake *mistake)
{
    char *embedded_path = format_text("glsl/%s", mistake->path);
    const char *text = embedded_find(embedded_path)->data, *at = strstr(text, mistake->right);
    free(embedded_path);
    assert_non_null(at);
    char *broken = format_text("%.*s%s%s", (int)(at - text), text, mistake->wrong,
                               at + strlen(mistake->right));
    scratch_text(mistake->path, broken);
    const char *const only[] = {mistake->path, NULL};
    Programs programs = {.gl = gpu_programs()->gl,
                         .places = {.folder = scratch_path(""), .only_paths = only}};
    free(broken);

    LoadedScene *loaded = gpu_load_with(&programs, random_scene(5, 300));
    Error error;
    if (strncmp(mistake->path, "clusters/", 9) == 0)
        force_clusters(loaded->renderer, NULL);
    const Settings settings = settings_default();
    const Viewpoint viewpoint = viewpoint_from_origin(160, 90);
    const bool passed = verify_scene(loaded, &settings, &viewpoint, 20, &(Tally){0}, &error);
    gpu_unload();
    programs_free(&programs);
    if (passed)
        stop_test("\"%s\" in %s went unnoticed", mistake->wrong, mistake->path);
    assert_contains(error.text, "camera ");
    assert_contains(error.text, "): object ");
    assert_contains(error.text, "(margin ");
    assert_contains(error.text, mistake->message);
}

TEST(a_broken_shader_is_caught_and_the_camera_object_and_margin_are_named)
{
    const Mistake mistakes[] = {
        {"core/frustum.glsl", "< -radius", "< -radius * 0.9", "the GPU does not draw it"},
        {"core/distance.glsl", "view.max_distance + radius", "view.max_distance + radius * 1.5",
         "too far away"},
        {"core/lod.glsl", ".error * scale", ".error", "its batch has"},
        {"core/scatter.comp", "= survivor.object", "= survivor.object & ~1u", "its command draws"},
        {"occlusion/reduce.glsl", "i < 4", "i < 1", "culling lost it"},
        {"occlusion/second_phase.comp", "is_occluded(object)", "true", "culling lost it"},
        {"clusters/cone.glsl", "- across * cutoff > radius", "> 0", "culling lost it"},
    };
    for (size_t i = 0; i < LENGTH(mistakes); i++)
        assert_caught(&mistakes[i]);
}

TEST(a_heavy_scene_gets_fewer_cameras_in_whole_runs)
{
    assert_int_equal(usual_camera_count(0), 100);
    assert_int_equal(usual_camera_count(100000000), 100);
    assert_int_equal(usual_camera_count(350000000), 25);
    assert_int_equal(usual_camera_count(UINT64_MAX), 15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heavy_scene_gets_fewer_cameras_in_whole_runs),
        cmocka_unit_test(counts_around_a_work_group_pass_over_100_cameras),
        cmocka_unit_test(a_hundred_thousand_and_three_objects_pass),
        cmocka_unit_test(moving_cars_cut_out_leaves_and_walking_figures_pass),
        cmocka_unit_test(a_broken_shader_is_caught_and_the_camera_object_and_margin_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
