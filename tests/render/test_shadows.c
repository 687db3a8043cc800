#include "support/gpu.h"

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
static vec3s place_in_map(const GpuShadows *gpu, uint32_t cascade, vec3s position)
{
    const vec4s fit = gpu->cascades[cascade];
    vec3s place;
    for (int axis = 0; axis < 3; axis++)
        place.raw[axis] =
            (glms_vec3_dot(glms_vec3(gpu->axes[axis]), position) * fit.w + fit.raw[axis]) /
            gpu->texel;
    return place;
}

static void check_cascade_holds(const CascadeRequest *request, const Cascades *cascades,
                                uint32_t index, vec3s position)
{
    const Cascade *cascade = &cascades->cascades[index];
    const vec3s place = place_in_map(&cascades->gpu, index, position);
    for (int axis = 0; axis < 2; axis++)
        assert_in_range((int)place.raw[axis], cascade->box[axis] + 3,
                        cascade->box[axis] + cascade->box[axis + 2] - 4);
    assert_in_range((int)place.z, 1, request->size - 2);

    const vec3s from_map =
        glms_vec3_add(position, glms_vec3_sub(request->camera.eye, cascade->view.eye));
    const vec3s caster = v3_along(from_map, request->sun, request->scene.radius);
    for (int plane = 0; plane < 6; plane++) {
        assert_true(glms_vec4_dot(cascade->view.planes[plane], glms_vec4(from_map, 1)) > 0);
        assert_true(glms_vec4_dot(cascade->view.planes[plane], glms_vec4(caster, 1)) > 0);
    }
}

TEST(every_point_in_view_and_what_shadows_it_are_in_its_map)
{
    Random random = {1};
    uint32_t checked = 0;
    for (int trial = 0; trial < 400; trial++) {
        const CascadeRequest request = random_request(&random);
        const Camera *camera = &request.camera;
        const Cascades cascades = cascades_fit(&request);
        for (int i = 0; i < 200; i++) {
            const float depth = request.reach * powf(10, random_between(&random, -2, -0.001f));
            const float height =
                camera->fov > 0 ? depth * tanf(camera->fov / 2) : camera->half_height;
            const vec3s side = glms_vec3_clamp(random_point(&random, 2), -1, 1); // often on an edge
            vec3s position =
                v3_along(glms_vec3_scale(camera->forward, depth), camera->up, side.y * height);
            position = v3_along(position, camera_right(camera), side.x * height * request.aspect);
            if (glms_vec3_distance(glms_vec3_add(camera->eye, position), request.scene.center) >
                request.scene.radius)
                continue;
            uint32_t index = 0;
            while (depth >= cascades.gpu.ends.raw[index])
                index++;
            assert_true(index < cascades.gpu.count);
            check_cascade_holds(&request, &cascades, index, position);
            if (index + 1 < cascades.gpu.count &&
                depth > cascades.gpu.ends.raw[index] * (1 - CASCADE_FADE))
                check_cascade_holds(&request, &cascades, index + 1, position);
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
    vec3s first[MAX_CASCADES];
    for (int step = 0; step < 100; step++) {
        const vec3s eye = random_point(&random, 20);
        request.camera = camera_looking_at(eye, random_point(&random, 20), 1, 0.1f);
        const Cascades cascades = cascades_fit(&request);
        assert_int_equal(cascades.gpu.count, MAX_CASCADES);
        for (uint32_t i = 0; i < MAX_CASCADES; i++) {
            const vec3s place = place_in_map(&cascades.gpu, i, glms_vec3_sub(v3(7, 8, 9), eye));
            if (step == 0)
                first[i] = place;
            for (int axis = 0; axis < 3; axis++)
                assert_true(fabsf(remainderf(place.raw[axis] - first[i].raw[axis], 1)) < 0.01f);
        }
    }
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
        arrput(scene.objects, ((Object){transform, shapes_finish(&shapes, &scene), i, false}));
    }
    Camera camera = camera_looking_at(v3_along(center, v3(0, 4, 0), unit), center,
                                      glm_rad(2 * 26.565f), unit / 100);
    camera.half_height = 2 * unit;
    arrput(scene.cameras, camera);
    return scene;
}

// The share of the picture, 4 units across, that shadows darken.
static double share_in_shadow(Scene scene)
{
    const Shot shot = {.camera = scene.cameras[0], .width = SIDE, .height = SIDE};
    Stage *stage = gpu_stage(scene);
    Image pictures[2];
    FrameReport reports[2];
    for (int on = 0; on < 2; on++) {
        Settings settings = settings_default();
        settings.cull = CULL_CORE;
        settings.shadows = on;
        reports[on] = gpu_draw(stage, &settings, &shot);
        pictures[on] = renderer_read_color(stage->renderer);
    }
    assert_in_range(reports[1].draw_calls - reports[0].draw_calls, 1, MAX_CASCADES);
    assert_int_equal(reports[1].drawn_objects, reports[0].drawn_objects);
    const double share = share_differing(&pictures[0], &pictures[1], 20);
    free(pictures[0].pixels);
    free(pictures[1].pixels);
    return share;
}

static void assert_share(Scene scene, double expected)
{
    const double share = share_in_shadow(scene);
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
        assert_int_equal(cascades_fit(&request).gpu.count, 1);
        layout_free(&layout);
        scene_free(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_point_in_view_and_what_shadows_it_are_in_its_map),
        cmocka_unit_test(a_point_keeps_its_place_in_a_texel_as_the_camera_moves_and_turns),
        cmocka_unit_test(an_unseen_roof_casts_its_shadow_at_any_scale_and_place),
        cmocka_unit_test(a_roof_can_be_told_to_cast_none_and_the_ground_never_shadows_itself),
        cmocka_unit_test(light_passes_where_a_mask_cuts_out),
        cmocka_unit_test(a_model_seen_from_outside_takes_one_map_even_with_a_stray_object),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
