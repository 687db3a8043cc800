// Blended and transmissive surfaces: their order at each pixel, and what shows through them.
#include "support/drawing.h"

#include "app/methods/methods.h"
#include "app/verify/pictures.h"

// The sRGB byte of a linear value.
static int encoded(float linear)
{
    return (int)lroundf(
        255 * (linear < 0.0031308f ? 12.92f * linear : 1.055f * powf(linear, 1 / 2.4f) - 0.055f));
}

// Panes of half alpha, in a shuffled order, between the camera and a black wall; one more is
// behind the wall, and one behind the camera.
enum { PANES = 300, WALL_DEPTH = 400 };

static Scene panes_scene(vec3s *expected)
{
    Scene scene = scene_empty();
    const uint32_t square = add_mesh(&scene, make_quad(2));
    for (int i = 0; i < 3; i++)
        add_tint(&scene, v3(i == 0, i == 1, i == 2), 0.5f);
    add_at(&scene, square, add_tint(&scene, v3(0, 0, 0), 1), v3(0, 0, -WALL_DEPTH), 1000);
    for (uint32_t i = 0; i < PANES; i++) {
        const uint32_t depth = 1 + i * 7 % PANES;
        add_at(&scene, square, depth % 3, v3(0, 0, -(float)depth), 0.1f * (float)depth);
    }
    add_at(&scene, square, 0, v3(0, 0, -WALL_DEPTH - 100), 10);
    add_at(&scene, square, 0, v3(0, 0, 100), 10);
    arrput(scene.cameras, camera_looking_at(v3(0, 0, 0), v3(0, 0, -1), 1, 0.1f));

    *expected = v3(0, 0, 0);
    for (uint32_t depth = PANES; depth >= 1; depth--)
        *expected =
            glms_vec3_lerp(*expected, v3(depth % 3 == 0, depth % 3 == 1, depth % 3 == 2), 0.5f);
    return scene;
}

static size_t middle_of(const Viewpoint *viewpoint)
{
    return (size_t)viewpoint->height / 2 * viewpoint->width + viewpoint->width / 2;
}

static void assert_middle(const Picture *picture, const Viewpoint *viewpoint, vec3s expected)
{
    for (size_t channel = 0; channel < 3; channel++) {
        const int found = picture->color.pixels[4 * middle_of(viewpoint) + channel];
        if (abs(found - encoded(expected.raw[channel])) > 2)
            stop_test("%s: channel %zu is %d, not %d", picture->report.method, channel, found,
                      encoded(expected.raw[channel]));
    }
}

TEST(panes_blend_in_order_after_every_method)
{
    vec3s expected;
    LoadedScene *loaded = gpu_load(panes_scene(&expected));
    const Viewpoint viewpoint = first_viewpoint(loaded);
    for (const Method *const *method = METHODS; *method; method++) {
        if (!method_can_run(*method, loaded->renderer, &(Error){""}))
            continue;
        const Settings settings = plain_settings(*method);
        gpu_draw(loaded, &settings,
                 &viewpoint); // leaves its depth, which hides one pane from the next
        Picture picture = picture_take(loaded, &settings, &viewpoint);
        assert_middle(&picture, &viewpoint, expected);
        assert_float_equal(picture.depth[middle_of(&viewpoint)], 0.1f / WALL_DEPTH, 1e-7f);
        assert_int_equal(picture.report.occluded, (*method)->cull & CULL_OCCLUSION ? 1 : 0);
        assert_int_equal(picture.report.outside_frustum, (*method)->submits_all ? 0 : 1);
        if (*method == &MULTIDRAW) {
            assert_int_equal(picture.report.draw_calls, 6); // 2 kinds x 2 phases, 2 rounds
            assert_int_equal(picture.report.commands, 4);
            assert_int_equal(picture.report.drawn_triangles, 2 * (PANES + 1));
        }
        picture_free(&picture);
    }
}

TEST(in_views_of_data_blended_objects_are_opaque)
{
    vec3s unused;
    LoadedScene *loaded = gpu_load(panes_scene(&unused));
    const Viewpoint viewpoint = first_viewpoint(loaded);
    Settings settings = plain_settings(&MULTIDRAW);
    settings.show = SHOW_IDS;
    Picture picture = picture_take(loaded, &settings, &viewpoint);
    const uint32_t object = object_of_color(&picture.color.pixels[4 * middle_of(&viewpoint)]);
    assert_in_range(object, 0, count_of(loaded->layout.objects) - 1);
    assert_int_equal(loaded->layout.scene_objects[object], 1); // the nearest pane
    assert_float_equal(picture.depth[middle_of(&viewpoint)], 0.1f, 1e-6f);
    picture_free(&picture);
}

TEST(an_opaque_scene_pays_nothing_for_blending)
{
    LoadedScene *loaded = load_grid(100, 4);
    Settings settings = plain_settings(&MULTIDRAW);
    settings.cull = CULL_CORE;
    const Viewpoint viewpoint = first_viewpoint(loaded);
    assert_int_equal(gpu_draw(loaded, &settings, &viewpoint).draw_calls, 1);
    assert_int_equal(loaded->renderer->state->layers.depths->name, 0);
}

static Scene black_wall(void)
{
    Scene scene = scene_of_shapes();
    add_at(&scene, QUAD, add_tint(&scene, v3(0, 0, 0), 1), v3(0, 0, -50), 100);
    return scene;
}

static void assert_pixel(const Image *image, uint32_t x, uint32_t y, vec3s expected, int tolerance)
{
    for (size_t channel = 0; channel < 3; channel++) {
        const int found = image->pixels[4 * ((size_t)y * image->width + x) + channel];
        if (abs(found - encoded(expected.raw[channel])) > tolerance)
            stop_test("channel %zu at %u,%u is %d, not %d", channel, x, y, found,
                      encoded(expected.raw[channel]));
    }
}

// A pixel in each half of the picture, with the layers shaded in compute and in their draw.
static void assert_halves(Scene scene, vec3s left, vec3s right)
{
    LoadedScene *loaded = gpu_load(scene);
    const Viewpoint viewpoint = viewpoint_from_origin(32, 32);
    for (int forward = 0; forward < 2; forward++) {
        Settings settings = plain_settings(&MULTIDRAW);
        settings.forward = forward;
        Picture picture = picture_take(loaded, &settings, &viewpoint);
        assert_pixel(&picture.color, 13, 16, left, 2);
        assert_pixel(&picture.color, 18, 16, right, 2);
        picture_free(&picture);
    }
}

TEST(where_two_objects_cross_each_is_in_front_on_its_own_side)
{
    Scene scene = black_wall();
    for (int i = 0; i < 2; i++) // the red one comes nearer on the left
        add_object(&scene, QUAD, add_tint(&scene, v3(i == 0, i == 1, 0), 0.5f),
                   transform_upright(v3(0, 0, -5), glm_rad(i ? -30 : 30), v3(3, 3, 3)));
    assert_halves(scene, v3(0.5f, 0.25f, 0), v3(0.25f, 0.5f, 0));
}

// One mesh of a green and a red square, with the nearer one first in its indices.
static Scene two_squares_in_one_mesh(float alpha)
{
    Scene scene = black_wall();
    Mesh mesh = make_quad(1);
    const uint32_t vertices = count_of(mesh.vertices), indices = count_of(mesh.indices);
    for (uint32_t i = 0; i < vertices; i++) {
        Vertex back = mesh.vertices[i];
        back.position.z = -0.1f;
        back.color[1] = back.color[2] = mesh.vertices[i].color[0] = mesh.vertices[i].color[2] = 0;
        arrput(mesh.vertices, back);
    }
    for (uint32_t i = 0; i < indices; i++) {
        const uint32_t index = mesh.indices[i] + vertices;
        arrput(mesh.indices, index);
    }
    const uint32_t material = add_tint(&scene, v3(1, 1, 1), alpha);
    scene.materials[material].alpha_mode = ALPHA_BLEND;
    add_at(&scene, add_mesh(&scene, mesh), material, v3(0, 0, -5), 3);
    return scene;
}

TEST(the_triangles_of_one_mesh_are_in_order_too)
{
    assert_halves(two_squares_in_one_mesh(0.5f), v3(0.25f, 0.5f, 0), v3(0.25f, 0.5f, 0));
    assert_halves(two_squares_in_one_mesh(1), v3(0, 1, 0), v3(0, 1, 0));
}

TEST(a_blended_surface_at_alpha_1_hides_objects_from_the_cull)
{
    Scene scene = two_squares_in_one_mesh(1);
    add_at(&scene, CUBE, 0, v3(0, 0, -9), 0.5f);
    LoadedScene *loaded = gpu_load(scene);
    const Settings settings = plain_settings(&MULTIDRAW);
    const Viewpoint viewpoint = viewpoint_from_origin(32, 32);
    gpu_draw(loaded, &settings, &viewpoint);
    assert_int_equal(gpu_draw(loaded, &settings, &viewpoint).occluded, 1);
}

TEST(surfaces_past_the_last_layer_still_cover_what_is_behind)
{
    enum { COUNT = 4 * MAX_LAYERS };
    Scene scene = black_wall();
    const uint32_t mist = add_tint(&scene, v3(1, 0, 1), 0.04f);
    for (int i = 0; i < COUNT; i++)
        add_at(&scene, QUAD, mist, v3(0, 0, -5 - (float)i), 30);
    const float covered = 1 - powf(0.96f, COUNT);
    assert_halves(scene, v3(covered, 0, covered), v3(covered, 0, covered));
}

TEST(of_surfaces_in_one_plane_the_later_is_in_front)
{
    Scene scene = black_wall();
    for (int i = 0; i < 3; i++)
        add_at(&scene, QUAD, add_tint(&scene, v3(i == 0, i == 1, i == 2), 0.5f), v3(0, 0, -5), 3);
    LoadedScene *loaded = gpu_load(scene);
    vec3s expected = v3(0, 0, 0);
    for (uint32_t i = 0; i < count_of(loaded->layout.objects); i++) {
        const uint32_t tie = loaded->layout.scene_objects[i];
        if (tie >= 1)
            expected = glms_vec3_lerp(expected, v3(tie == 1, tie == 2, tie == 3), 0.5f);
    }
    const Viewpoint viewpoint = viewpoint_from_origin(32, 32);
    const Settings settings = plain_settings(&MULTIDRAW);
    Picture picture = picture_take(loaded, &settings, &viewpoint);
    assert_middle(&picture, &viewpoint, expected);
    picture_free(&picture);
}

// Balls of small triangles that pass through each other, one of them solid in part.
TEST(compute_draws_small_triangles_into_the_layers_as_the_hardware_does)
{
    Scene scene = black_wall();
    for (int i = 0; i < 3; i++) {
        const uint32_t tint = add_tint(&scene, v3(i == 0, i == 1, i == 2), 0.5f);
        scene.materials[tint].double_sided = i == 1;
        add_at(&scene, BALL, tint, v3((float)i - 1, 0, -5), 2);
    }
    const uint8_t texels[] = {255, 255, 255, 255, 255, 255, 255, 255,
                              255, 255, 255, 60,  255, 255, 255, 0};
    arrlast(scene.materials).base_color[3] = 1;
    arrlast(scene.materials).maps[MAP_BASE_COLOR] = map_of_image(add_image(&scene, 4, 1, texels));
    LoadedScene *loaded = gpu_load(scene);
    const Viewpoint viewpoint = viewpoint_from_origin(128, 128);
    Settings settings = plain_settings(&MULTIDRAW);
    settings.lod_error = 0;
    settings.cull = CULL_CORE;
    Picture whole = picture_take(loaded, &settings, &viewpoint);
    settings.cull = CULL_ALL;
    // With so few indices for the streamed triangles, some objects are drawn whole after all.
    const GpuClusterLimits scarce = {{{99}}, 99, 999, .stream_indices = 30};
    for (int overflows = 0; overflows < 2; overflows++) {
        Error error;
        assert_ok(loaded_scene_upload(loaded, gpu_programs(), &error), error);
        force_clusters(loaded->renderer, overflows ? &scarce : NULL);
        Picture picture = picture_take(loaded, &settings, &viewpoint);
        assert_true(picture.report.clusters_tested > 0);
        assert_true(share_differing(&picture.color, &whole.color, 3) < 0.002);
        picture_free(&picture);
    }
    picture_free(&whole);
}

// Through a pane of glass, turned by 45 degrees, at a black wall whose right half is red. Returns
// the red along the middle row, over what the glass itself adds.
static void look_through_glass(float thickness, float roughness, int reds[64])
{
    Scene scene = black_wall();
    add_at(&scene, QUAD, add_tint(&scene, v3(1, 0, 0), 1), v3(40, 0, -40), 40);
    Material glass = material_plain(v3(1, 1, 1));
    glass.transmission = 1;
    glass.thickness = thickness;
    glass.roughness = roughness;
    add_object(&scene, QUAD, add_material(&scene, glass),
               transform_upright(v3(0, 0, -5), glm_rad(45), v3(4, 4, 4)));
    const Viewpoint viewpoint = viewpoint_from_origin(64, 64);
    const Settings settings = plain_settings(&MULTIDRAW);
    Picture picture = picture_take(gpu_load(scene), &settings, &viewpoint);
    const uint8_t *row = &picture.color.pixels[(size_t)4 * 64 * 32];
    for (size_t x = 0; x < 64; x++)
        reds[x] = row[4 * x] - row[4 * x + 1];
    picture_free(&picture);
}

TEST(glass_shows_what_is_behind_it_shifted_by_its_thickness_and_blurred_by_its_roughness)
{
    int thin[64], thick[64], rough[64];
    look_through_glass(0, 0, thin);
    assert_true(thin[31] < 20 && thin[32] > 120);
    // The ray bends by 17 degrees for 2 units, and is seen from 6.9: 2.7 pixels to the left.
    look_through_glass(0.5f, 0, thick);
    assert_true(thick[33] < 20 && thick[35] > 120);
    look_through_glass(0, 0.5f, rough);
    assert_true(rough[29] > thin[29] + 20 && rough[29] < rough[34]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(panes_blend_in_order_after_every_method),
        cmocka_unit_test(in_views_of_data_blended_objects_are_opaque),
        cmocka_unit_test(an_opaque_scene_pays_nothing_for_blending),
        cmocka_unit_test(where_two_objects_cross_each_is_in_front_on_its_own_side),
        cmocka_unit_test(the_triangles_of_one_mesh_are_in_order_too),
        cmocka_unit_test(a_blended_surface_at_alpha_1_hides_objects_from_the_cull),
        cmocka_unit_test(surfaces_past_the_last_layer_still_cover_what_is_behind),
        cmocka_unit_test(of_surfaces_in_one_plane_the_later_is_in_front),
        cmocka_unit_test(compute_draws_small_triangles_into_the_layers_as_the_hardware_does),
        cmocka_unit_test(
            glass_shows_what_is_behind_it_shifted_by_its_thickness_and_blurred_by_its_roughness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
