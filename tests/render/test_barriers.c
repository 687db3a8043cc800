// Software drivers hide a missing barrier, so no picture can prove one. Instead the GL calls of
// each method and view are recorded, and held against OpenGL 4.6, sections 7.13.2 and 9.3.1.
#include "support/drawing.h"

#include "app/inspect/inspect.h"
#include "app/scene/builtin/builtin.h"
#include "lib/world/editor.h"
#include "support/gl_trace.h"

// For a resource: the bits that have not been issued since each kind of access.
typedef struct {
    GLbitfield since_store, since_access;
    bool rendered; // since the last texture barrier
} Pending;

static bool is_hazard(const Event *event, const Pending *pending)
{
    if (event->kind == EVENT_FEEDBACK)
        return pending->rendered;
    return event->bits &
           (event->kind == EVENT_STORE ? pending->since_access : pending->since_store);
}

static void apply(const Event *event, Pending *pending)
{
    if (event->kind == EVENT_STORE)
        pending->since_store = GL_ALL_BARRIER_BITS;
    if (event->kind == EVENT_STORE || event->kind == EVENT_READ || event->kind == EVENT_RENDER)
        pending->since_access = GL_ALL_BARRIER_BITS;
    pending->rendered |= event->kind == EVENT_RENDER;
}

static bool is_barrier(const Event *event)
{
    return event->kind == EVENT_BARRIER || event->kind == EVENT_TEXTURE_BARRIER;
}

// The first access that lacks its barrier, or NULL.
static const Event *find_hazard(const Event *events)
{
    enum { RESOURCES = 100 };
    Pending pending[RESOURCES] = {0};
    const Event *const end = events + count_of(events);
    for (const Event *event = events, *after; event < end; event = after) {
        after = event + 1;
        if (is_barrier(event)) {
            for (Pending *each = pending; each < pending + RESOURCES; each++)
                *each =
                    (Pending){each->since_store & ~event->bits, each->since_access & ~event->bits,
                              each->rendered && event->kind != EVENT_TEXTURE_BARRIER};
            continue;
        }
        while (after < end && after->command == event->command && !is_barrier(after))
            after++;
        for (const Event *access = event; access < after; access++) {
            assert_true(access->resource < RESOURCES);
            if (is_hazard(access, &pending[access->resource]))
                return access;
        }
        for (const Event *access = event; access < after; access++)
            apply(access, &pending[access->resource]);
    }
    return NULL;
}

// Drops each bit of each barrier in turn. That also shows that the renderer issues none to spare.
static uint32_t assert_each_barrier_is_missed(Event *events, const char *name)
{
    uint32_t dropped = 0;
    for (Event *event = events; event < events + count_of(events); event++) {
        const GLbitfield bits = event->bits;
        for (GLbitfield bit = 1; event->kind == EVENT_BARRIER && bit != 0; bit <<= 1) {
            event->bits = bits & ~bit;
            dropped += event->bits != bits;
            if (event->bits != bits && !find_hazard(events))
                stop_test("%s: nothing needs bit 0x%x before %s", name, bit, event[1].program);
        }
        event->bits = bits;
        if (event->kind == EVENT_TEXTURE_BARRIER) {
            event->kind = EVENT_BARRIER; // with no bits
            if (!find_hazard(events))
                stop_test("%s: nothing needs the texture barrier before %s", name,
                          event[1].program);
            event->kind = EVENT_TEXTURE_BARRIER;
        }
    }
    return dropped;
}

// It moves, has a skin, dense meshes, see-through objects and a light, so that every pass runs.
static LoadedScene *load_busy_scene(void)
{
    Scene scene = builtin_find("crowd")->build(&(BuiltinOptions){.objects = 6});
    Object glass = scene.objects[0];
    glass.material = add_tint(&scene, v3(1, 1, 1), 0.5f);
    for (uint32_t i = 0; mesh_deforms(&scene.meshes[glass.mesh]); i++)
        glass.mesh = i;
    arrput(scene.objects, glass);
    arrput(scene.lights, ((Light){.intensity = v3(1, 1, 1)}));
    glass.material = add_material(&scene, material_plain(v3(1, 1, 1)));
    scene.materials[glass.material].transmission = 1;
    arrput(scene.objects, glass);
    return gpu_load(scene);
}

// Two frames of a new renderer, and then a read of the picture.
static Trace trace_frames(LoadedScene *loaded, const Settings *settings)
{
    Error error;
    assert_ok(loaded_scene_upload(loaded, gpu_programs(), &error), error);
    force_clusters(loaded->renderer, NULL);
    loaded->renderer->forces_compute_casters = true;
    const Viewpoint viewpoint = {loaded->scene.cameras[0], 300, 20,
                                 .animated = true}; // two pyramid passes
    bool ok = true;
    trace_begin();
    for (int frame = 0; ok && frame < 2; frame++) {
        ok = inspect_draw(loaded, settings, &viewpoint, &(Inspection){.observer = viewpoint.camera},
                          &error);
        if (loaded->world.editor)
            loaded->world.editor->churn = UINT32_MAX; // so that the next frame regroups
    }
    free(renderer_read_color(loaded->renderer).pixels);
    const Trace trace = trace_end();
    assert_ok(ok && gl_check(loaded->renderer->gpu.gl, &error), error);
    return trace;
}

static uint32_t check(LoadedScene *loaded, const Settings *settings, uint32_t most_bindings)
{
    if (!method_can_run(settings->method, loaded->renderer, &(Error){""}))
        return 0;
    Trace trace = trace_frames(loaded, settings);
    char *name = format_text("%s, --show %s", settings->method->name, SHOW_NAMES[settings->show]);
    const Event *hazard = find_hazard(trace.events);
    if (hazard)
        stop_test("%s: %s uses resource %u without bit 0x%x", name, hazard->program,
                  hazard->resource, hazard->bits);
    assert_int_equal(trace.unbound_blocks, 0);
    assert_int_equal(trace.without_framebuffer, 0);
    assert_in_range(trace.storage_bindings, 4, most_bindings);
    const uint32_t dropped = assert_each_barrier_is_missed(trace.events, name);
    assert_true(dropped > 0);
    arrfree(trace.events);
    free(name);
    return dropped;
}

TEST(every_method_and_view_has_each_barrier_that_it_needs_and_no_other)
{
    LoadedScene *loaded = load_busy_scene();
    uint32_t dropped = 0;
    Settings settings = settings_default();
    settings.aa = settings.ao = true;
    for (const Method *const *method = METHODS; *method; method++)
        for (Show show = 0; show < SHOW_DEPTH_ONLY; show++) {
            settings.method = *method;
            settings.show = show;
            dropped += check(loaded, &settings, 16);
        }
    print_message("caught each of %u barrier bits when it was dropped\n", dropped);
}

TEST(so_has_scan_compaction)
{
    LoadedScene *loaded = load_busy_scene();
    Settings settings = settings_default();
    settings.compaction = COMPACTION_SCAN;
    for (const Method *const *method = METHODS; *method; method++) {
        settings.method = *method;
        if (settings.method->can_scan)
            check(loaded, &settings, 16);
    }
}

TEST(so_has_a_frame_whose_draws_shade_or_cast_shadows)
{
    Settings settings = settings_default();
    settings.forward = settings.aa = true;
    LoadedScene *loaded = load_busy_scene();
    check(loaded, &settings, 16);
    settings.forward = false;
    settings.cull = CULL_ALL & ~CULL_OCCLUSION;
    check(loaded, &settings, 16);
}

TEST(so_has_a_world_that_is_edited)
{
    Error error;
    LoadedScene *loaded =
        loaded_scene_create(builtin_find("swarm")->build(&(BuiltinOptions){.objects = 300}),
                            (ShapeOptions){true, true, NULL}, true, &error);
    assert_ok(loaded && loaded_scene_upload(loaded, gpu_programs(), &error), error);
    const Settings settings = settings_default();
    check(loaded, &settings, 16);
    loaded_scene_free(loaded);
}

TEST(the_core_uses_only_the_eight_storage_bindings_that_gl_guarantees)
{
    LoadedScene *loaded = load_busy_scene();
    Settings settings = plain_settings(&MULTIDRAW);
    settings.cull = CULL_CORE;
    settings.forward = true;
    check(loaded, &settings, 8);
    settings.compaction = COMPACTION_SCAN;
    check(loaded, &settings, 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_and_view_has_each_barrier_that_it_needs_and_no_other),
        cmocka_unit_test(so_has_scan_compaction),
        cmocka_unit_test(so_has_a_frame_whose_draws_shade_or_cast_shadows),
        cmocka_unit_test(so_has_a_world_that_is_edited),
        cmocka_unit_test(the_core_uses_only_the_eight_storage_bindings_that_gl_guarantees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
