// A world that has been edited is the world that would have been built. $ONEDRAW_SOAK_FRAMES sets
// the length of the soak.
#include "support/random_edits.h"

#include "app/verify/verify.h"
#include "lib/frame.h"
#include "lib/gpu/guest.h"
#include "lib/world/editor.h"

enum { EDITS_A_FRAME = 60 };

static void play(Record *record, OdWorld *world, Random *random, uint32_t frames)
{
    const OdView view = host_view(30);
    for (uint32_t frame = 0; frame < frames; frame++) {
        for (uint32_t i = 0; i < EDITS_A_FRAME; i++)
            assert_done(world, random_edit(record, world, random));
        assert_done(world, od_draw(world, &view));
        glFinish(); // each frame in flight has staging memory of its own
    }
}

// Which of the recorded objects the frustum keeps. Those that bend are left out: their bounds hold
// every pose that they have had.
static uint32_t find_survivors(OdWorld *world, const Record *record, bool survives[RECORD_OBJECTS])
{
    Renderer *r = world->renderer;
    Settings settings = settings_default();
    settings.cull = CULL_FRUSTUM;
    settings.show = SHOW_IDS;
    settings.shadows = false;
    const Viewpoint viewpoint = {camera_looking_at(v3(0, 0, 20), v3(9, 0, 0), 1, 0.1f), .width = 32,
                                 32};
    Error error;
    HostState host;
    guest_enter(&host, gpu_can());
    assert_ok(frame_draw(r, &settings, &viewpoint, &error), error);
    guest_leave(&host);
    const uint32_t count = reports_take_last(&r->reports).drawn_objects;
    uint32_t *visible = allocate(count, sizeof *visible), kept = 0;
    buffer_read(&r->gpu, r->lists.visible, 0, count * sizeof *visible, visible);
    for (uint32_t i = 0; i < RECORD_OBJECTS; i++) {
        const Handle *handle = handle_find(&world->objects, record->objects[i].handle.id);
        survives[i] = false;
        for (uint32_t at = 0; handle && record->objects[i].mesh != BENDING_MESH && at < count; at++)
            survives[i] |= visible[at] == (handle->value & OBJECT_INDEX);
        kept += survives[i];
    }
    free(visible);
    return kept;
}

static void compare_with_fresh(const Record *record, OdWorld *edited, OdDesc desc)
{
    Record same = *record;
    OdWorld *fresh = host_world(desc);
    record_build(&same, fresh);
    const OdView view = host_view(30);
    HostPicture *picture = host_draw(fresh, &view);
    uint32_t covered = 0;
    for (uint32_t i = 0; i < HOST_PIXELS; i++)
        covered += picture->depths[i] < 1;
    assert_true(covered > HOST_PIXELS / 10);
    assert_draws(edited, &view, picture); // while some levels are still being built
    assert_done(edited, od_finish(edited));
    assert_draws(edited, &view, picture);
    assert_int_equal(od_stats(edited).objects, od_stats(fresh).objects);

    if (desc.full_detail_only) { // levels depend on a mesh's neighbours, and its bounds on them
        bool of_edited[RECORD_OBJECTS], of_fresh[RECORD_OBJECTS];
        assert_in_range(find_survivors(fresh, &same, of_fresh), 20, od_stats(fresh).objects / 2);
        find_survivors(edited, record, of_edited);
        assert_memory_equal(of_edited, of_fresh, sizeof of_fresh);
    }
    free(picture);
    od_destroy(fresh);
}

static void edit_and_compare(uint64_t seed, uint32_t first_objects, OdDesc desc)
{
    Record record = record_start(first_objects);
    OdWorld *world = host_world(desc);
    record_build(&record, world);
    Random random = {seed};
    for (int round = 0; round < 2; round++) {
        play(&record, world, &random, 30);
        compare_with_fresh(&record, world, desc);
    }
    od_destroy(world);
}

TEST(after_thousands_of_edits_the_picture_and_the_survivors_are_a_fresh_world_s)
{
    edit_and_compare(1, 0, (OdDesc){.full_detail_only = true});
}

TEST(so_is_the_picture_of_a_world_that_was_loaded_with_levels)
{
    edit_and_compare(2, 400, (OdDesc){0});
}

TEST(a_new_mesh_is_drawn_at_once_and_gets_its_levels_later)
{
    OdWorld *world = host_world((OdDesc){0});
    OdView view = host_view(100);
    view.lod_error = 1;
    const OdMaterial white = host_paint(world, 1, 1, 1);
    assert_done(world, od_build(world));
    const OdMeshDesc ball = host_ball(40, 0, false);
    od_object_add(world, &(OdObjectDesc){od_mesh_add(world, &ball), white,
                                         .transform = host_place(0, 0, 0, 4)});
    free(host_draw(world, &view));
    const uint64_t at_first = reports_take_last(&world->renderer->reports).drawn_triangles;
    assert_done(world, od_finish(world));
    free(host_draw(world, &view));
    assert_int_equal(at_first, ball.index_count / 3);
    assert_in_range(reports_take_last(&world->renderer->reports).drawn_triangles, 4, at_first / 4);
    od_destroy(world);
}

// Its objects walk by od_animate. Some go, and others that the caller poses come.
TEST(an_animated_scene_that_is_then_edited_passes_verify)
{
    LoadedScene *loaded = gpu_load_builtin("crowd", 40);
    OdWorld *world = &loaded->world;
    for (uint32_t i = 1; i < 40; i += 3) {
        const OdObject object = {(uint64_t)world->objects.entries[i].generation << 32 | i};
        assert_done(world,
                    i % 2 ? od_object_remove(world, object) : od_object_hide(world, object, true));
    }
    Record record = record_start(0);
    record_build(&record, world);
    Random random = {6};
    for (int edit = 0; edit < 300; edit++)
        assert_done(world, random_edit(&record, world, &random));
    Settings settings = settings_default();
    settings.lod_error = 0;
    const Viewpoint viewpoint = {loaded->scene.cameras[0], 160, 120, .animated = true};
    Tally tally;
    Error error;
    for (const Method *const *method = METHODS; *method; method++) {
        settings.method = *method;
        if (method_can_run(*method, loaded->renderer, &error))
            assert_ok(verify_scene(loaded, &settings, &viewpoint, 4, &tally, &error) ||
                          failure_in(&error, "%s", (*method)->name),
                      error);
    }
    gpu_unload();
}

TEST(a_soak_of_edits_leaks_nothing)
{
    const char *asked = getenv("ONEDRAW_SOAK_FRAMES");
    const uint32_t frames = asked ? (uint32_t)strtoul(asked, NULL, 10) : 60;
    host_view(1); // makes the framebuffer
    const uint32_t before = live_gl_objects();
    Record record = record_start(RECORD_OBJECTS);
    OdWorld *world = host_world((OdDesc){0});
    record_build(&record, world);
    Random random = {3};
    size_t host[2], device[2];
    for (int round = 0; round < 2; round++) {
        play(&record, world, &random, round == 0 ? 60 : frames);
        assert_done(world, od_finish(world));
        host[round] = heap_bytes_in_use();
        device[round] = od_stats(world).gpu_bytes;
    }
    print_message("host %zu then %zu bytes, GPU %zu then %zu\n", host[0], host[1], device[0],
                  device[1]);
    assert_in_range(host[1], 0, host[0] + host[0] / 8);
    assert_in_range(device[1], 0, device[0] + device[0] / 8);
    od_destroy(world);
    assert_int_equal(live_gl_objects(), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            after_thousands_of_edits_the_picture_and_the_survivors_are_a_fresh_world_s),
        cmocka_unit_test(so_is_the_picture_of_a_world_that_was_loaded_with_levels),
        cmocka_unit_test(a_new_mesh_is_drawn_at_once_and_gets_its_levels_later),
        cmocka_unit_test(an_animated_scene_that_is_then_edited_passes_verify),
        cmocka_unit_test(a_soak_of_edits_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
