// A call that fails says why, and leaves the world as it was.
#include "support/random_edits.h"

#include <string.h>

#include "lib/world/world.h"

// The linker sends this project's allocations here (see the Makefile).
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t bytes);
void *__wrap_calloc(size_t count, size_t size);
void *__wrap_realloc(void *memory, size_t bytes);
int __lsan_is_turned_off(void);

// Only the main thread's fail. MinGW's _Thread_local cannot serve, since it calls calloc itself.
static uintptr_t main_thread;
static uint32_t failing_allocation; // from 1, or 0 for none

static bool fails_now(void)
{
    return thread_id() == main_thread && failing_allocation > 0 && --failing_allocation == 0;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return fails_now() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *memory, size_t bytes)
{
    return fails_now() ? NULL : __real_realloc(memory, bytes);
}

// Work that runs out of memory loses its temporaries. test_edits.c looks for other leaks.
int __lsan_is_turned_off(void)
{
    return 1;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)

static void assert_refused(const OdWorld *world, bool failed, OdResult code, const char *words)
{
    assert_true(failed);
    assert_int_equal(od_last_error(world)->code, code);
    assert_contains(od_last_error(world)->message, words);
}

TEST(bad_input_is_refused_and_changes_nothing)
{
    OdWorld *world = host_world((OdDesc){0}), *other = host_world((OdDesc){0});
    OdMeshDesc ball = host_ball(4, 0, false);
    const OdObjectDesc desc = {od_mesh_add(world, &ball), host_paint(world, 1, 0, 0),
                               .transform = host_place(0, 0, 0, 1)};
    const OdObject kept = od_object_add(world, &desc), gone = od_object_add(world, &desc);
    assert_done(world, od_object_remove(world, gone));
    const OdObject heir = od_object_add(world, &desc); // which takes its entry
    OdView view = host_view(5);
    HostPicture *before = host_draw(world, &view);

    OdTransform places[] = {host_place(1, 0, 0, 1), host_place(2, 0, 0, -1)};
    assert_refused(world, od_objects_move(world, (OdObject[]){kept, gone}, places, 2),
                   OD_ERROR_STALE_HANDLE, "move 1");
    assert_refused(world, od_object_hide(world, gone, true), OD_ERROR_STALE_HANDLE, "removed");
    assert_refused(world, od_object_remove(world, (OdObject){0}), OD_ERROR_STALE_HANDLE, "zero");
    od_mesh_add(other, &ball);
    host_paint(other, 0, 0, 0);
    assert_refused(other, !od_object_add(other, &desc).id, OD_ERROR_STALE_HANDLE,
                   "another world's");
    for (int i = 0; i < 24; i++) {
        places[1] = host_place(2, 0, 0, 1);
        places[1].rows[i % 3][i / 3 % 4] = i < 12 ? NAN : -INFINITY;
        assert_refused(world, od_objects_move(world, (OdObject[]){kept, heir}, places, 2),
                       OD_ERROR_NOT_FINITE, "move 1");
    }
    assert_refused(
        world,
        !od_object_add(world, &(OdObjectDesc){desc.mesh, desc.material, .transform = places[1]}).id,
        OD_ERROR_NOT_FINITE, "transform");
    assert_refused(world, od_mesh_remove(world, desc.mesh), OD_ERROR_IN_USE, "objects use");
    assert_refused(world, od_material_remove(world, desc.material), OD_ERROR_IN_USE, "objects use");
    assert_refused(world, od_object_pose(world, kept, NULL, NULL), OD_ERROR_INVALID_ARGUMENT,
                   "no skin");
    ball.vertex_count--;
    assert_refused(world, od_mesh_update(world, desc.mesh, &ball), OD_ERROR_BAD_INDEX, "vertices");
    ball = host_ball(4, 0, true);
    ball.joint_count = 1;
    assert_refused(world, !od_mesh_add(world, &ball).id, OD_ERROR_BAD_INDEX, "joint 1 of 1");
    assert_refused(world, !od_texture_add(world, &(OdTextureDesc){0, 4, .pixels = ""}).id,
                   OD_ERROR_INVALID_ARGUMENT, "0x4");
    OdMaterialDesc paint = od_material_defaults();
    paint.roughness = 128;
    assert_refused(world, od_material_update(world, desc.material, &paint),
                   OD_ERROR_INVALID_ARGUMENT, "roughness must be from 0 to 1");
    const float bad[] = {1, 1, NAN, 1};
    OdMeshDesc point = {.vertex_count = 1, .positions = (float[3]){0}, .colors = bad};
    assert_refused(world, !od_mesh_add(world, &point).id, OD_ERROR_NOT_FINITE, "vertex 0");
    point.colors = NULL;
    point.tangents = bad;
    assert_refused(world, !od_mesh_add(world, &point).id, OD_ERROR_NOT_FINITE, "vertex 0");
    view.depth = OD_DEPTH_REVERSED;
    assert_refused(world, od_draw(world, &view), OD_ERROR_INVALID_ARGUMENT, "OdView.depth");
    view = host_view(5);
    glCreateFramebuffers(1, &view.framebuffer);
    assert_refused(world, od_draw(world, &view), OD_ERROR_INVALID_ARGUMENT, "not complete");
    glDeleteFramebuffers(1, &view.framebuffer);

    view = host_view(5);
    assert_draws(world, &view, before);
    assert_int_equal(od_stats(world).objects, 2);
    free(before);
    od_destroy(other);
    od_destroy(world);
}

TEST(running_out_of_memory_anywhere_leaves_the_world_as_it_was)
{
    const OdDesc desc = {.full_detail_only = true};
    const OdView view = host_view(30);
    OdWorld *world = host_world(desc), *fresh = host_world(desc);
    Record record = record_start(100);
    record_build(&record, world);
    for (uint32_t rings = 2; rings < 42; rings++) // so that the test's own arrays have their room
        host_ball(rings, 0, false);
    Random random = {4};
    uint32_t failures = 0;
    for (uint32_t edit = 0; edit < 1500; edit++) {
        const Random start = random;
        OdResult result = OD_ERROR_OUT_OF_MEMORY;
        for (uint32_t next = 1; result == OD_ERROR_OUT_OF_MEMORY; next += 1 + next / 8) {
            random = start;
            failing_allocation = next;
            result =
                edit % 100 == 99 ? od_draw(world, &view) : random_edit(&record, world, &random);
            failing_allocation = 0;
            failures += result == OD_ERROR_OUT_OF_MEMORY;
            if (edit % 2 == 1 && next > edit % 7) // some edits are never made
                break;
        }
        if (result != OD_OK)
            assert_refused(world, true, OD_ERROR_OUT_OF_MEMORY, "out of memory");
    }
    assert_true(failures > 200);

    record_build(&record, fresh);
    HostPicture *picture = host_draw(fresh, &view);
    assert_draws(world, &view, picture);
    free(picture);
    od_destroy(fresh);
    od_destroy(world);
}

TEST(a_tangent_of_any_length_keeps_its_direction)
{
    OdWorld *world = host_world((OdDesc){0});
    const OdMeshDesc point = {
        .vertex_count = 1, .positions = (float[3]){0}, .tangents = (float[]){30, 0, -40, -1}};
    assert_true(od_mesh_add(world, &point).id);
    const int16_t *tangent = world->scene->meshes[0].vertices[0].tangent;
    assert_int_equal(tangent[0], lrintf(0.6f * TANGENT_ONE));
    assert_int_equal(tangent[2], lrintf(-0.8f * TANGENT_ONE));
    assert_int_equal(tangent[3], -TANGENT_ONE);
    od_destroy(world);
}

TEST(a_bad_sky_is_refused_and_the_default_one_is_a_new_world_s)
{
    OdWorld *world = host_world((OdDesc){0});
    const OdView view = host_view(5);
    HostPicture *day = host_draw(world, &view);
    OdSkyDesc sky = od_sky_defaults();
    sky.is_night = true;
    assert_done(world, od_sky_set(world, &sky));
    assert_refused(world, od_sky_set(world, &(OdSkyDesc){0}), OD_ERROR_INVALID_ARGUMENT, "sun");
    HostPicture *night = host_draw(world, &view);
    assert_int_equal(host_pixels_differing(day, night), HOST_PIXELS);
    sky = od_sky_defaults();
    assert_done(world, od_sky_set(world, &sky));
    assert_draws(world, &view, day);
    free(day);
    free(night);
    od_destroy(world);
}

int main(void)
{
    main_thread = thread_id();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_input_is_refused_and_changes_nothing),
        cmocka_unit_test(a_bad_sky_is_refused_and_the_default_one_is_a_new_world_s),
        cmocka_unit_test(a_tangent_of_any_length_keeps_its_direction),
        cmocka_unit_test(running_out_of_memory_anywhere_leaves_the_world_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
