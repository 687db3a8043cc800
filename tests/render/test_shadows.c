#include "support/drawing.h"

#include "app/scene/builtin/kit/paint.h"
#include "app/scene/builtin/kit/shapes.h"
#include "lib/layout/cascades.h"
#include "support/meshes.h"
#include "support/scenes.h"

// A scene of 1 cm to 10 km, seen from inside or outside.
static CascadeRequest random_request(Random *random)
{
    CascadeRequest request = {.size = 1024,
                              .scene.radius = powf(10, random_between(random, -2, 4))};
    const float radius = request.scene.radius;
    request.scene.center = random_point(random, 3 * radius);
    request.sun = glms_vec3_normalize(random_point(random, 1));
    request.aspect = random_between(random, 0.5f, 2.5f);
    request.reach = radius * random_between(random, 0.1f, 2);
    const vec3s eye = glms_vec3_add(request.scene.center, random_point(random, radius));
    const vec3s target = glms_vec3_add(request.scene.center, random_point(random, radius));
    const float fov = random_below(random, 4) ? random_between(random, 0.3f, 2) : 0;
    request.camera = camera_looking_at(eye, target, fov, 1e-3f * radius);
    request.camera.half_height = 0.1f * radius;
    return request;
}

// In texels, for a position relative to the eye.
static vec3s place_in_map(const Slices *slices, uint32_t index, vec3s position)
{
    const GpuShadows *gpu = &slices->shadows;
    const vec4s fit = slices->slices[index].cascade.fit;
    vec3s place;
    for (int axis = 0; axis < 3; axis++)
        place.raw[axis] =
            (glms_vec3_dot(glms_vec3(gpu->axes[axis]), position) * fit.w + fit.raw[axis]) /
            gpu->texel;
    return place;
}

static void check_slice_holds(const CascadeRequest *request, const Slices *slices, uint32_t index,
                              vec3s position)
{
    const GpuView *view = &slices->slices[index].view;
    const vec3s place = place_in_map(slices, index, position);
    for (int axis = 0; axis < 3; axis++)
        assert_in_range((int)place.raw[axis], 3, request->size - 4);

    const vec3s from_map = glms_vec3_add(position, glms_vec3_sub(request->camera.eye, view->eye));
    const vec3s caster = v3_along(from_map, request->sun, request->scene.radius);
    for (int plane = 0; plane < 6; plane++) {
        assert_true(glms_vec4_dot(view->planes[plane], glms_vec4(from_map, 1)) > 0);
        assert_true(glms_vec4_dot(view->planes[plane], glms_vec4(caster, 1)) > 0);
    }
}

TEST(every_point_in_view_and_what_shadows_it_are_in_its_map_and_in_all_later_ones)
{
    Random random = {1};
    uint32_t checked = 0;
    for (int trial = 0; trial < 400; trial++) {
        const CascadeRequest request = random_request(&random);
        const Camera *camera = &request.camera;
        const Slices slices = slices_fit(&request);
        for (int i = 0; i < 200; i++) {
            const float depth = request.reach * powf(10, random_between(&random, -2, -0.001f));
            const float height = camera_half_height(camera, depth);
            const vec3s side = glms_vec3_clamp(random_point(&random, 2), -1, 1); // often on an edge
            vec3s position =
                v3_along(glms_vec3_scale(camera->forward, depth), camera->up, side.y * height);
            position = v3_along(position, camera_right(camera), side.x * height * request.aspect);
            if (glms_vec3_distance(glms_vec3_add(camera->eye, position), request.scene.center) >
                request.scene.radius)
                continue;
            assert_true(slices.count > 0 && depth < slices.slices[slices.count - 1].cascade.end);
            for (uint32_t index = 0; index < slices.count; index++)
                if (depth < slices.slices[index].cascade.end)
                    check_slice_holds(&request, &slices, index, position);
            checked++;
        }
    }
    assert_true(checked > 20000);
}

TEST(a_point_keeps_its_place_in_a_texel_as_the_camera_moves_and_turns)
{
    Random random = {2};
    CascadeRequest request = {.aspect = 1.8f,
                              .sun = glms_vec3_normalize(v3(1, 2, 3)),
                              .scene.radius = 5000,
                              .reach = 1000,
                              .size = 2048};
    vec3s first[MAX_SLICES];
    for (int step = 0; step < 100; step++) {
        const vec3s eye = random_point(&random, 20);
        request.camera = camera_looking_at(eye, random_point(&random, 20), 1, 5);
        const Slices slices = slices_fit(&request);
        assert_int_equal(slices.count, 6); // to 9, 27, 81, 243, 729 and 1000
        for (uint32_t i = 0; i < slices.count; i++) {
            const vec3s place = place_in_map(&slices, i, glms_vec3_sub(v3(7, 8, 9), eye));
            if (step == 0)
                first[i] = place;
            for (int axis = 0; axis < 3; axis++)
                assert_true(fabsf(remainderf(place.raw[axis] - first[i].raw[axis], 1)) < 0.01f);
        }
    }
}

// The tests that draw run twice: with the hardware's rasteriser, and with the one in compute.
static bool in_compute;

static LoadedScene *load(Scene scene)
{
    LoadedScene *loaded = gpu_load(scene);
    loaded->renderer->forces_compute_casters = in_compute;
    return loaded;
}

enum { SIDE = 128, GROUND = 0, ROOF = 1 };

// Ground 8 units across, and a roof of 2 that shadows the middle from outside the camera's view.
// The left half of the roof's texture is clear.
static Scene yard(float unit, vec3s center)
{
    Scene scene = scene_empty();
    scene.weather.sun = glms_vec3_normalize(v3(0, 1, 1));
    paint_plain(&scene, 0x808080, 1);
    Image image = paint_start(64, 64, 0x808080);
    paint_erase(&image);
    paint_box(&image, 32, 0, 32, 64, 0x808080);
    paint_finish(image, &scene);
    for (uint32_t i = GROUND; i <= ROOF; i++) {
        const float size = i == ROOF ? 2 : 8, height = i == ROOF ? 10 : 0;
        Shapes shapes = shapes_start();
        shapes_top(&shapes, box_upright(size, size, 0, 0), size);
        const Transform transform = transform_upright(v3_along(center, v3(0, height, height), unit),
                                                      0, glms_vec3_fill(unit));
        arrput(scene.objects,
               ((Object){transform, shapes_finish(&shapes, &scene, "shape"), i, false}));
    }
    Camera camera = camera_looking_at(v3_along(center, v3(0, 4, 0), unit), center,
                                      glm_rad(2 * 26.565f), unit / 100);
    camera.half_height = 2 * unit;
    arrput(scene.cameras, camera);
    return scene;
}

// The share of the picture, 4 units across, that shadows darken.
static double share_in_shadow(Scene scene, bool through_clusters)
{
    const Viewpoint viewpoint = {.camera = scene.cameras[0], .width = SIDE, .height = SIDE};
    LoadedScene *loaded = load(scene);
    if (through_clusters)
        force_clusters(loaded->renderer, NULL);
    Image pictures[2];
    FrameReport reports[2];
    for (int on = 0; on < 2; on++) {
        Settings settings = settings_default();
        settings.shadows = on;
        reports[on] = gpu_draw(loaded, &settings, &viewpoint);
        pictures[on] = renderer_read_color(loaded->renderer);
    }
    assert_in_range(reports[1].draw_calls - reports[0].draw_calls, 0,
                    in_compute ? 0 : MAX_CASCADES);
    assert_int_equal(reports[1].drawn_objects, reports[0].drawn_objects);
    const double share = share_differing(&pictures[0], &pictures[1], 20);
    free(pictures[0].pixels);
    free(pictures[1].pixels);
    return share;
}

static void assert_share(Scene scene, double expected)
{
    const double share = share_in_shadow(scene, false);
    if (fabs(share - expected) > 0.12 * expected)
        stop_test("%g of the picture is in shadow, not %g", share, expected);
}

TEST(an_unseen_roof_casts_its_shadow_at_any_scale_and_place)
{
    assert_share(yard(1, v3(0, 0, 0)), 0.25);
    assert_share(yard(1e-3f, v3(0, 0, 0)), 0.25);
    assert_share(yard(1e3f, v3(0, 0, 0)), 0.25);
    assert_share(yard(1, v3(35000, 0, -35000)), 0.25);
    Scene orthographic = yard(1, v3(0, 0, 0));
    orthographic.cameras[0].fov = 0;
    orthographic.cameras[0].far = 5;
    assert_share(orthographic, 0.25);
}

TEST(a_roof_can_be_told_to_cast_none_and_the_ground_never_shadows_itself)
{
    static const float sun_heights[] = {1, 0.2f, 5};
    for (size_t i = 0; i < LENGTH(sun_heights); i++) {
        Scene scene = yard(1, v3(0, 0, 0));
        scene.weather.sun = glms_vec3_normalize(v3(0, sun_heights[i], 1));
        scene.objects[ROOF].casts_no_shadow = true;
        assert_share(scene, 0);
    }
}

TEST(light_passes_where_a_mask_cuts_out)
{
    Scene scene = yard(1, v3(0, 0, 0));
    scene.materials[ROOF].alpha_mode = ALPHA_MASK;
    assert_share(scene, 0.125);
}

TEST(a_face_casts_a_shadow_with_its_back_to_the_sun)
{
    for (int through_clusters = 0; through_clusters < 2; through_clusters++) {
        Scene scene = yard(1, v3(0, 0, 0));
        uint32_t *indices = scene.meshes[scene.objects[ROOF].mesh].indices;
        for (uint32_t i = 0; i < count_of(indices); i += 3) {
            const uint32_t first = indices[i];
            indices[i] = indices[i + 1];
            indices[i + 1] = first;
        }
        assert_float_equal(share_in_shadow(scene, through_clusters), 0.25, 0.03);
    }
}

// The red of the picture's middle, in linear light.
static float middle_of(Scene scene, bool shadows)
{
    const Viewpoint viewpoint = {.camera = scene.cameras[0], .width = SIDE, .height = SIDE};
    Settings settings = settings_default();
    settings.shadows = shadows;
    Picture picture = picture_take(load(scene), &settings, &viewpoint);
    const size_t pixel = SIDE / 2 * SIDE + SIDE / 2 + 9;
    const float red = picture.color.pixels[4 * pixel];
    picture_free(&picture);
    return powf((red / 255 + 0.055f) / 1.055f, 2.4f);
}

static Scene yard_with_roof_of(float alpha)
{
    Scene scene = yard(1, v3(0, 0, 0));
    scene.materials[ROOF] = material_plain(v3(1, 1, 1));
    scene.materials[ROOF].alpha_mode = ALPHA_BLEND;
    scene.materials[ROOF].base_color[3] = alpha;
    return scene;
}

TEST(a_blended_surface_stops_the_share_of_the_sun_that_its_alpha_gives)
{
    const float lit = middle_of(yard(1, v3(0, 0, 0)), false);
    const float dark = middle_of(yard(1, v3(0, 0, 0)), true);
    assert_true(dark < 0.7f * lit);
    for (int quarters = 0; quarters <= 4; quarters++) {
        const float alpha = (float)quarters / 4;
        assert_float_equal((lit - middle_of(yard_with_roof_of(alpha), true)) / (lit - dark), alpha,
                           0.06);
    }
    Scene glazed = yard_with_roof_of(1);
    glazed.materials[ROOF].transmission = 1;
    assert_float_equal(middle_of(glazed, true), lit, 0.01);
}

TEST(a_blended_surface_takes_shadows_with_nothing_behind_it)
{
    Scene scene = yard(1, v3(0, 0, 0));
    scene.materials[GROUND].alpha_mode = ALPHA_BLEND;
    scene.materials[GROUND].base_color[3] = 0.9f;
    scene.objects[GROUND].casts_no_shadow = true;
    assert_share(scene, 0.25);
}

// A post on a ground of that size, seen from eye height with the horizon in view.
static Image post_on_ground(float size, bool shadows)
{
    Scene scene = scene_of_shapes();
    scene.weather.sun = glms_vec3_normalize(v3(-1, 1, 0.2f));
    scene.materials[0] = material_plain(v3(0.4f, 0.4f, 0.4f));
    add_object(&scene, CUBE, 0, placed(v3(0, -1, 0), v3(size / 2, 1, size / 2)));
    add_object(&scene, CUBE, 0, placed(v3(-1, 1, 0), v3(0.15f, 1, 0.15f)));
    const Viewpoint viewpoint = {.camera =
                                     camera_looking_at(v3(0, 1.7f, 3), v3(0, 0.6f, 0), 1, 0.05f),
                                 .width = 2 * SIDE,
                                 .height = SIDE};
    Settings settings = settings_default();
    settings.shadows = shadows;
    Picture picture = picture_take(load(scene), &settings, &viewpoint);
    free(picture.depth);
    return picture.color;
}

TEST(a_shadow_near_the_camera_is_the_same_on_a_ground_of_20_km_as_on_one_of_20_m)
{
    Image near_halves[] = {post_on_ground(20, false), post_on_ground(20, true),
                           post_on_ground(20000, true)};
    Image halves[LENGTH(near_halves)];
    for (size_t i = 0; i < LENGTH(halves); i++) {
        halves[i] = near_halves[i];
        halves[i].height /= 2;
        halves[i].pixels += (size_t)4 * halves[i].width * halves[i].height;
    }
    const double shadowed = share_differing(&halves[0], &halves[1], 30);
    assert_true(shadowed > 0.005);
    assert_true(share_differing(&halves[1], &halves[2], 30) < 0.1 * shadowed);
    for (size_t i = 0; i < LENGTH(halves); i++)
        free(near_halves[i].pixels);
}

typedef struct {
    Gpu *gpu;
    uint32_t count;
} Casters;

static void count_casters(void *context, const View *view, Commands commands)
{
    Casters *casters = context;
    GpuCounters counters;
    buffer_read(casters->gpu, commands.counters, 0, sizeof counters, &counters);
    casters->count += view->show == SHOW_DEPTH_ONLY ? counters.visible_count : 0;
}

TEST(casters_whose_shadows_cannot_be_seen_are_left_out_and_no_pixel_changes)
{
    LoadedScene *loaded = gpu_load_builtin("city", 3000);
    loaded->renderer->forces_compute_casters = in_compute;
    for (int through_clusters = 0; through_clusters < 2; through_clusters++) {
        const Viewpoint viewpoint = {
            camera_turned(loaded->scene.cameras[0], (float)through_clusters), 160, .height = 90};
        Settings settings = settings_default();
        Casters culled = {&loaded->renderer->gpu, 0}, all = culled;
        loaded->renderer->observer = (Observer){count_casters, &culled};
        Picture picture = picture_take(loaded, &settings, &viewpoint);
        loaded->renderer->observer.context = &all;
        settings.cull = CULL_CORE;
        Picture whole = picture_take(loaded, &settings, &viewpoint);
        // Surfaces tie in depth at a few pixels, and two rasterisers round in their own ways.
        const bool same_rasteriser = !in_compute && gpu_can()->software;
        assert_true(share_differing(&picture.color, &whole.color, same_rasteriser ? 0 : 4) <
                    (same_rasteriser ? 0.0005 : 0.002));
        assert_true(culled.count > 0 && culled.count < 0.8 * all.count);
        picture_free(&picture);
        picture_free(&whole);
        force_clusters(loaded->renderer, NULL);
    }
    loaded->renderer->observer = (Observer){0};
}

TEST(draws_that_shade_get_the_same_shadows)
{
    LoadedScene *loaded = load(yard(1, v3(0, 0, 0)));
    const Viewpoint viewpoint = {.camera = loaded->scene.cameras[0], .width = SIDE, .height = SIDE};
    Settings settings = settings_default();
    Picture deferred = picture_take(loaded, &settings, &viewpoint);
    settings.forward = true;
    Picture forward = picture_take(loaded, &settings, &viewpoint);
    assert_true(share_differing(&deferred.color, &forward.color, 4) < 0.001);
    picture_free(&deferred);
    picture_free(&forward);
}

TEST(a_model_seen_from_outside_takes_one_map_even_with_a_stray_object)
{
    for (int strays = 0; strays < 2; strays++) {
        Scene scene = scene_of_shapes();
        add_object(&scene, CUBE, 0, placed(v3(0, 0, 0), v3(6, 0.1f, 1)));
        for (int i = 0; i < 3 + strays; i++)
            add_at(&scene, CUBE, 0, v3(i < 3 ? (float)i : 1e7f, 1, 0), 0.4f);
        Layout layout;
        Error error;
        assert_ok(layout_build(&layout, &scene, (ShapeOptions){0}, &error), error);
        CascadeRequest request = {.aspect = 1, .sun = v3(0, 1, 0), .size = 256};
        request.scene = cascades_scene_ball(&layout);
        request.reach = 2 * request.scene.radius;
        assert_ok(scene_camera(&scene, &(CameraRequest){0}, 1, &request.camera, &error), error);
        assert_true(request.scene.radius < 20);
        assert_int_equal(slices_fit(&request).count, 1);
        layout_free(&layout);
        scene_free(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            every_point_in_view_and_what_shadows_it_are_in_its_map_and_in_all_later_ones),
        cmocka_unit_test(a_point_keeps_its_place_in_a_texel_as_the_camera_moves_and_turns),
        cmocka_unit_test(an_unseen_roof_casts_its_shadow_at_any_scale_and_place),
        cmocka_unit_test(a_roof_can_be_told_to_cast_none_and_the_ground_never_shadows_itself),
        cmocka_unit_test(light_passes_where_a_mask_cuts_out),
        cmocka_unit_test(a_face_casts_a_shadow_with_its_back_to_the_sun),
        cmocka_unit_test(a_blended_surface_stops_the_share_of_the_sun_that_its_alpha_gives),
        cmocka_unit_test(a_blended_surface_takes_shadows_with_nothing_behind_it),
        cmocka_unit_test(
            a_shadow_near_the_camera_is_the_same_on_a_ground_of_20_km_as_on_one_of_20_m),
        cmocka_unit_test(casters_whose_shadows_cannot_be_seen_are_left_out_and_no_pixel_changes),
        cmocka_unit_test(draws_that_shade_get_the_same_shadows),
        cmocka_unit_test(a_model_seen_from_outside_takes_one_map_even_with_a_stray_object),
    };
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    in_compute = true;
    return failed + cmocka_run_group_tests(tests, NULL, NULL);
}
