// Frames with random switches of everything. $ONEDRAW_SOAK_FRAMES sets how many.
#include "support/host.h"

#include "app/inspect/inspect.h"
#include "app/methods/methods.h"
#include "app/scene/builtin/builtin.h"
#include "base/random.h"
#include "support/scenes.h"

static Scene some_scene(uint32_t number, uint32_t kinds)
{
    static const char *const BUILTINS[] = {"city", "crowd", "forest"};
    if (number % kinds > 0)
        return builtin_find(BUILTINS[number % kinds - 1])->build(&(BuiltinOptions){.objects = 200});
    Scene scene = random_scene(number, 200);
    scene.materials[1].alpha_mode = ALPHA_BLEND;
    arrput(scene.cameras, viewpoint_from_origin(1, 1).camera);
    return scene;
}

static Settings some_settings(const Renderer *r, Random *random, uint32_t shows)
{
    uint32_t method_count = 0;
    while (METHODS[method_count])
        method_count++;
    Settings settings = settings_default();
    do
        settings.method = METHODS[random_below(random, method_count)];
    while (!method_can_run(settings.method, r, &(Error){""}));
    settings.cull = random_below(random, CULL_ALL + 1);
    settings.lod_error = (float)random_below(random, 3);
    settings.textures = random_below(random, 8) ? TEXTURES_BEST : TEXTURES_ARRAY;
    settings.compaction = random_below(random, 2);
    settings.show = (SHOW_IDS + random_below(random, shows)) % SHOW_DEPTH_ONLY;
    settings.shadows = random_below(random, 2);
    return settings;
}

// Returns the GPU memory in use after a last, fixed frame.
static uint64_t play(LoadedScene *loaded, uint64_t seed, uint32_t frames, uint32_t shows)
{
    Renderer *r = loaded->renderer;
    Random random = {seed};
    Viewpoint viewpoint = {loaded->scene.cameras[0], 64, 48, .animated = true};
    Error error;
    for (uint32_t frame = 0; frame < frames; frame++) {
        if (random_below(&random, 4) == 0) {
            viewpoint.width = 1 + random_below(&random, 200);
            viewpoint.height = 1 + random_below(&random, 120);
        }
        viewpoint = viewpoint_after(viewpoint, 1, 0.1f);
        const Settings settings = some_settings(r, &random, shows);
        const Inspection inspection = {.observer = viewpoint.camera};
        assert_ok(inspect_draw(loaded, &settings, &viewpoint, &inspection, &error) &&
                      gl_check(r->gpu.gl, &error),
                  error);
    }
    return renderer_gpu_bytes(r);
}

TEST(random_switches_cause_no_error_no_leak_and_no_growth)
{
    const char *asked = getenv("ONEDRAW_SOAK_FRAMES");
    const uint32_t frames = asked ? (uint32_t)strtoul(asked, NULL, 10) : 200,
                   run = asked ? 250 : 50;
    const uint32_t shows = asked ? SHOW_DEPTH_ONLY : 1,
                   scene_kinds = asked ? 4 : 1; // each costs compiles
    gpu_load(scene_empty());
    gpu_unload();
    const uint32_t before = live_gl_objects();

    for (uint32_t scene = 0; scene < frames / (2 * run); scene++) {
        LoadedScene *loaded = gpu_load(some_scene(scene, scene_kinds));
        const uint64_t bytes = play(loaded, scene, run, shows);
        const uint32_t objects = live_gl_objects();
        assert_true(objects > before);
        assert_int_equal(play(loaded, scene, run, shows), bytes); // the same again needs no more
        assert_int_equal(live_gl_objects(), objects);
        gpu_unload();
        assert_int_equal(live_gl_objects(), before);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_switches_cause_no_error_no_leak_and_no_growth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
