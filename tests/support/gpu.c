#include "support/gpu.h"

#include "app/headless.h"
#include "app/methods/methods.h"
#include "app/scene/builtin/builtin.h"

static Headless headless;
static Programs programs;
static LoadedScene *current;

void gpu_unload(void)
{
    loaded_scene_free(current);
    current = NULL;
}

static void close_all(void)
{
    gpu_unload();
    programs_free(&programs);
    headless_close(&headless);
}

Programs *gpu_programs(void)
{
    trace_crashes();
    if (programs.gl)
        return &programs;
    Error error;
    assert_ok(headless_open(&headless, BEST_DEVICE, ANY_SHADERS, &error),
              error); // tests break some
    programs.gl = &headless.gl;
    atexit(close_all);
    return &programs;
}

const Capabilities *gpu_can(void)
{
    return &gpu_programs()->gl->can;
}

LoadedScene *gpu_load_with(Programs *own_programs, Scene scene)
{
    gpu_unload();
    Error error;
    current = loaded_scene_create(scene, (ShapeOptions){true, true, NULL}, false, &error);
    assert_ok(current, error);
    assert_ok(loaded_scene_upload(current, own_programs, &error), error);
    return current;
}

LoadedScene *gpu_load(Scene scene)
{
    return gpu_load_with(gpu_programs(), scene);
}

LoadedScene *gpu_load_builtin(const char *name, uint32_t objects)
{
    return gpu_load(builtin_find(name)->build(&(BuiltinOptions){.objects = objects}));
}

FrameReport gpu_draw(LoadedScene *loaded, const Settings *settings, const Viewpoint *viewpoint)
{
    Error error;
    assert_ok(loaded_scene_draw(loaded, settings, viewpoint, &error), error);
    const FrameReport report = reports_take_last(&loaded->renderer->reports);
    assert_ok(gl_check(loaded->renderer->gpu.gl, &error), error);
    return report;
}

void gpu_require(const LoadedScene *loaded, const Method *method)
{
    skip_unless(method_can_run(method, loaded->renderer, &(Error){""}), method->name);
}

double share_differing(const Image *a, const Image *b, int tolerance)
{
    assert_true(a->width == b->width && a->height == b->height);
    const size_t pixels = (size_t)a->width * a->height;
    size_t differing = 0;
    for (size_t i = 0; i < pixels; i++) {
        int most = 0;
        for (size_t channel = 4 * i; channel < 4 * i + 3; channel++)
            most = MAX(most, abs(a->pixels[channel] - b->pixels[channel]));
        differing += most > tolerance;
    }
    return (double)differing / (double)pixels;
}
