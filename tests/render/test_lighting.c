// Holds the light on a surface against values that are worked out here, from glTF's text.
#include "support/clips.h"
#include "support/drawing.h"

#include "app/methods/methods.h"
#include "base/random.h"

enum { SIDE = 48 };
static const float GREY = 0.5f; // dark enough that tone mapping leaves it alone

// With no sun, in an environment of one radiance.
static Scene furnace(float radiance, uint32_t width)
{
    Scene scene = scene_of_shapes();
    scene.weather.sunlight = v3(0, 0, 0);
    scene.panorama = (Panorama){width, width / 2, allocate(width * width / 2, sizeof(vec3s))};
    for (uint32_t i = 0; i < 3 * width * width / 2; i++)
        scene.panorama.pixels[i] = radiance;
    return scene;
}

// A matt white wall that fills the view, at z = -4.
static Scene wall_in_the_dark(uint32_t panorama_width)
{
    Scene scene = furnace(0, panorama_width);
    scene.materials[0].specular = 0;
    add_at(&scene, QUAD, 0, v3(0, 0, -4), 5);
    return scene;
}

static vec3s point_on_wall(uint32_t pixel)
{
    const uint32_t row = pixel / SIDE;
    return v3(((float)(pixel % SIDE) + 0.5f) * 8 / SIDE - 4, 4 - ((float)row + 0.5f) * 8 / SIDE,
              -4);
}

static Image draw_at(LoadedScene *loaded, const Method *method, double seconds)
{
    const Settings settings = plain_settings(method);
    Viewpoint viewpoint = viewpoint_from_origin(SIDE, SIDE);
    viewpoint.animated = true;
    viewpoint.seconds = seconds;
    gpu_draw(loaded, &settings, &viewpoint);
    return renderer_read_color(loaded->renderer);
}

static float radiance_of(float byte)
{
    const float x = byte / 255;
    return x < 0.04045f ? x / 12.92f : powf((x + 0.055f) / 1.055f, 2.4f);
}

// Within a share of `wanted`, beyond the rounding to eight bits and the point at which a light
// with no range ends.
static void assert_radiance(const Image *image, uint32_t pixel, int channel, float wanted,
                            float share)
{
    const float byte = image->pixels[4 * pixel + (uint32_t)channel];
    if (radiance_of(byte + 0.6f) < wanted * (1 - share) - 1.5e-4f ||
        radiance_of(byte - 0.6f) > wanted * (1 + share))
        stop_test("pixel %u, %u has a radiance of %g, not %g", pixel % image->width,
                  pixel / image->width, (double)radiance_of(byte), (double)wanted);
}

// White balls in rows of metal, plastic, half metal, clearcoat, sheen and a high IOR. The roughness
// rises across each row.
static void add_white_balls(Scene *scene, float least_roughness)
{
    for (uint32_t i = 0; i < 36; i++) {
        const uint32_t row = i / 6;
        Material material = material_plain(v3(1, 1, 1));
        material.roughness = material.clearcoat_roughness = material.sheen_roughness =
            glm_lerp(least_roughness, 1, (float)(i % 6) / 5);
        material.metallic = row == 0 ? 1 : row == 2 ? 0.5f : 0;
        material.clearcoat = row == 3 ? 1 : 0;
        glm_vec3_fill(material.sheen_color, row == 4 ? 1 : 0);
        material.ior = row == 5 ? 2.5f : 1.5f;
        add_at(scene, BALL, add_material(scene, material),
               v3((float)(i % 6) - 2.5f, 2.5f - (float)row, -3.5f), 0.55f);
    }
}

static void assert_balls_are_grey(Scene scene)
{
    LoadedScene *loaded = gpu_load(scene);
    const Image image = draw_at(loaded, &MULTIDRAW, 0);
    float *depth = renderer_read_depth(loaded->renderer);
    uint32_t checked = 0;
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        if (depth[i] > 0) {
            assert_radiance(&image, i, 1, GREY, 0.014f); // 2% with the rounding
            checked++;
        }
    assert_true(checked > SIDE * SIDE / 2);
    free(image.pixels);
    free(depth);
}

TEST(a_white_furnace_returns_its_light_at_every_roughness)
{
    Scene scene = furnace(GREY, 8);
    add_white_balls(&scene, 0);
    assert_balls_are_grey(scene);
}

// That furnace only reads the albedo table. This one adds the BRDF up over many directions, and so
// shows that the table is true. Smoother lobes would fall between the lights.
TEST(so_does_a_furnace_made_of_directional_lights)
{
    enum { LIGHTS = 8000 };
    Scene scene = furnace(0, 8);
    add_white_balls(&scene, 0.5f);
    for (uint32_t i = 0; i < LIGHTS; i++) {
        const float y = 1 - 2 * ((float)i + 0.5f) / LIGHTS, radius = sqrtf(1 - y * y);
        const float angle = (float)fmod(i * 0.6180339887498949, 1) * 2 * GLM_PIf;
        arrput(scene.lights,
               ((Light){.kind = LIGHT_DIRECTIONAL,
                        .direction = v3(radius * cosf(angle), y, radius * sinf(angle)),
                        .intensity = glms_vec3_fill(GREY * 4 * GLM_PIf / LIGHTS)}));
    }
    assert_balls_are_grey(scene);
}

// By KHR_lights_punctual, on a white matt surface that faces +Z.
static float radiance_under(const Light *light, vec3s point)
{
    const vec3s to_light = glms_vec3_sub(light->position, point);
    const float distance = glms_vec3_norm(to_light);
    float lux = light->intensity.y / (distance * distance) * fmaxf(to_light.z / distance, 0);
    if (light->range > 0)
        lux *= glm_clamp_zo(1 - powf(distance / light->range, 4));
    if (light->kind == LIGHT_SPOT) {
        const float cosine = -glms_vec3_dot(light->direction, to_light) / distance;
        const float inner = cosf(light->inner_angle), outer = cosf(light->outer_angle);
        lux *= powf(glm_clamp_zo((cosine - outer) / (inner - outer)), 2);
    }
    return lux / GLM_PIf;
}

static void assert_wall_is_lit_by(Image image, const Light *lights, uint32_t count)
{
    uint32_t lit = 0;
    for (uint32_t pixel = 0; pixel < SIDE * SIDE; pixel++) {
        float wanted = 0;
        for (uint32_t i = 0; i < count; i++)
            wanted += radiance_under(&lights[i], point_on_wall(pixel));
        if (wanted <= GREY)
            assert_radiance(&image, pixel, 1, wanted, 0.005f);
        lit += wanted > 0.005f && wanted <= GREY;
    }
    assert_true(lit > SIDE * SIDE / 20);
    free(image.pixels);
}

TEST(point_and_spot_lights_fall_off_as_the_extension_says)
{
    const vec3s at = v3(0.5f, -0.3f, -2), intensity = v3(6, 6, 6);
    const Light lights[] = {
        {.position = at, .intensity = intensity},
        {.position = at, .intensity = intensity, .range = 3.5f},
        {.position = v3(900, 0, 2000), .intensity = v3(5e6f, 5e6f, 5e6f), .range = 1e7f},
        {LIGHT_SPOT, at, v3(0.6f, 0, -0.8f), intensity, .inner_angle = 0.2f, .outer_angle = 0.6f},
        {LIGHT_SPOT, at, v3(0, 0.6f, -0.8f), intensity, .range = 4, .outer_angle = 1.2f}};
    for (size_t i = 0; i < LENGTH(lights); i++) {
        Scene scene = wall_in_the_dark(8);
        arrput(scene.lights, lights[i]);
        assert_wall_is_lit_by(draw_at(gpu_load(scene), &MULTIDRAW, 0), &lights[i], 1);
    }
}

// Of all sizes, in and out of the view, and a thousand of them in one place.
TEST(no_light_is_dropped_or_counted_twice_in_any_method)
{
    Scene scene = wall_in_the_dark(8);
    Random random = {1};
    for (uint32_t i = 0; i < 4000; i++) {
        const float range = i < 1000 ? 2 : 0.1f * exp2f(6 * powf(random_between(&random, 0, 1), 3));
        Light light = {i % 2 ? LIGHT_SPOT : LIGHT_POINT,
                       v3(1, 1, -3),
                       v3(0, 0.6f, -0.8f),
                       glms_vec3_fill(i < 1000 ? 5e-4f : 0.01f * range),
                       range,
                       0.1f,
                       random_between(&random, 0.2f, 1.5f),
                       false,
                       0};
        for (int axis = 0; axis < 3 && i >= 1000; axis++)
            light.position.raw[axis] = axis < 2 ? random_between(&random, -6, 6) : 0.5f * range - 4;
        arrput(scene.lights, light);
    }
    LoadedScene *loaded = gpu_load(scene);
    for (const Method *const *method = METHODS; *method; method++)
        if (method_can_run(*method, loaded->renderer, &(Error){""}))
            assert_wall_is_lit_by(draw_at(loaded, *method, 0), loaded->scene.lights,
                                  count_of(loaded->scene.lights));
}

TEST(a_light_moves_with_the_object_that_it_follows)
{
    Scene scene = wall_in_the_dark(8);
    const Joint joint = add_sliding_joint(&scene, (vec3s[]){v3(0, 0, 5), v3(2, 1, 5)}, 2);
    add_clip(&scene, &joint, 1, NULL, 0);
    const uint32_t object = add_object(&scene, CUBE, 0, placed(v3(0, 0, 5), v3(1, 1, 1)));
    arrput(scene.movers, ((Mover){transform_identity(), transform_identity(), .object = object}));
    Light light = {.position = v3(0, 0, -8), .intensity = v3(1, 1, 1), .range = 2};
    arrput(scene.lights, light);
    scene.lights[0].follows_object = true;
    scene.lights[0].object = object;
    light.position = v3(1, 0.5f, -3);
    assert_wall_is_lit_by(draw_at(gpu_load(scene), &MULTIDRAW, 0.5), &light, 1);
}

// One pixel of the panorama, too bright for half floats, gives all of the light.
TEST(a_small_sun_in_the_panorama_gives_its_light_from_its_direction)
{
    enum { WIDTH = 1500, COLUMN = 1000, ROW = 250 };
    Scene scene = wall_in_the_dark(WIDTH);
    const float step = 2 * GLM_PIf / WIDTH, down = (ROW + 0.5f) * step;
    const float z = sinf(down) * sinf((COLUMN + 0.5f) * step - GLM_PIf);
    const float radiance = GREY * GLM_PIf / (step * step * sinf(down) * z);
    assert_true(radiance > 7e4f);
    glm_vec3_fill(&scene.panorama.pixels[(size_t)3 * (ROW * WIDTH + COLUMN)], radiance);
    const Image image = draw_at(gpu_load(scene), &MULTIDRAW, 0);
    assert_radiance(&image, SIDE * SIDE / 2, 1, GREY, 0.1f);
    free(image.pixels);
}

// Red is towards +X, green towards +Y and blue towards +Z.
TEST(the_panorama_stands_behind_the_scene_and_in_a_mirror)
{
    enum { WIDTH = 256 };
    Scene scene = furnace(0, WIDTH);
    for (uint32_t i = 0; i < WIDTH * WIDTH / 2; i++) {
        const uint32_t row = i / WIDTH;
        const float down = ((float)row + 0.5f) * 2 * GLM_PIf / WIDTH;
        const float round = ((float)(i % WIDTH) + 0.5f) * 2 * GLM_PIf / WIDTH - GLM_PIf;
        const vec3s ray = v3(sinf(down) * cosf(round), cosf(down), sinf(down) * sinf(round));
        for (int axis = 0; axis < 3; axis++)
            scene.panorama.pixels[3 * i + (uint32_t)axis] = 0.3f + 0.2f * ray.raw[axis];
    }
    scene.materials[0].metallic = 1;
    scene.materials[0].roughness = 0;
    add_at(&scene, QUAD, 0, v3(0, 0, -4), 2);
    const Image image = draw_at(gpu_load(scene), &MULTIDRAW, 0);
    for (uint32_t pixel = 0; pixel < SIDE * SIDE; pixel++) {
        vec3s ray = point_on_wall(pixel);
        ray.z *= fabsf(ray.x) < 2 && fabsf(ray.y) < 2 ? -1 : 1;
        for (int axis = 0; axis < 3; axis++)
            assert_radiance(&image, pixel, axis, 0.3f + 0.2f * glms_vec3_normalize(ray).raw[axis],
                            0.01f);
    }
    free(image.pixels);
}

// Head on, a smooth black surface reflects ((ior - 1) / (ior + 1))^2, times the specular factors.
TEST(ior_specular_clearcoat_and_their_maps_set_what_a_surface_reflects)
{
    const struct {
        float ior, specular, specular_green, clearcoat;
        MapKind halved;
        float reflectance;
    } cases[] = {{1.5f, 1, 1, 0, MAP_KINDS, 0.04f},
                 {3, 1, 1, 0, MAP_KINDS, 0.25f},
                 {3, 0.5f, 0.4f, 0, MAP_KINDS, 0.05f},
                 {3, 1, 1, 0, MAP_SPECULAR, 0.1255f},
                 {3, 1, 1, 0, MAP_SPECULAR_COLOR, 0.054f},
                 {1, 1, 1, 1, MAP_CLEARCOAT, 0.02f},
                 {3, 1, 1, 1, MAP_KINDS, 0.28f}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        Scene scene = furnace(1, 8);
        Material *material = &scene.materials[0];
        *material = material_plain(v3(0, 0, 0));
        material->roughness = 0;
        material->ior = cases[i].ior;
        material->specular = cases[i].specular;
        material->specular_color[1] = cases[i].specular_green;
        material->clearcoat = cases[i].clearcoat;
        if (cases[i].halved != MAP_KINDS)
            material->maps[cases[i].halved] =
                map_of_image(add_image(&scene, 1, 1, (uint8_t[]){128, 128, 128, 128}));
        add_at(&scene, QUAD, 0, v3(0, 0, -4), 5);
        const Image image = draw_at(gpu_load(scene), i % 2 ? &PER_BATCH : &MULTIDRAW, 0);
        assert_radiance(&image, SIDE * (SIDE + 1) / 2, 1, cases[i].reflectance, 0.01f);
        free(image.pixels);
    }
}

// Head on, 4% is mirrored. The rest is tinted, and halved in green for each attenuation distance.
TEST(glass_passes_on_what_it_neither_mirrors_nor_absorbs)
{
    const struct {
        float transmission, green, thickness;
        MapKind halved;
        float share;
    } cases[] = {{1, 1, 0, MAP_KINDS, 1},
                 {0.5f, 0.5f, 0, MAP_KINDS, 0.04f + 0.96f * 0.5f},
                 {1, 1, 0.4f, MAP_KINDS, 0.04f + 0.96f * 0.25f},
                 {1, 1, 0.4f, MAP_THICKNESS, 0.04f + 0.96f * 0.4986f},
                 {1, 1, 0.4f, MAP_TRANSMISSION, 0.04f + 0.96f * (0.498f + 0.502f * 0.25f)}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        Scene scene = furnace(GREY, 8);
        Material *material = &scene.materials[0];
        material->roughness = 0;
        material->transmission = cases[i].transmission;
        material->base_color[1] = cases[i].green;
        material->thickness = cases[i].thickness;
        material->attenuation_color[1] = 0.5f;
        material->attenuation_distance = 1;
        if (cases[i].halved != MAP_KINDS)
            material->maps[cases[i].halved] =
                map_of_image(add_image(&scene, 1, 1, (uint8_t[]){128, 128, 128, 128}));
        add_at(&scene, QUAD, 0, v3(0, 0, -4), 5); // which scales the thickness
        const Image image = draw_at(gpu_load(scene), &MULTIDRAW, 0);
        assert_radiance(&image, SIDE * (SIDE + 1) / 2, 1, GREY * cases[i].share, 0.01f);
        free(image.pixels);
    }
}

static Image draw_occluded(Scene scene, Viewpoint viewpoint)
{
    LoadedScene *loaded = gpu_load(scene);
    Settings settings = plain_settings(&MULTIDRAW);
    settings.ao = true;
    gpu_draw(loaded, &settings, &viewpoint);
    return renderer_read_color(loaded->renderer);
}

// In a right-angled corner each side hides half of the other's sky.
TEST(ambient_occlusion_halves_the_light_in_a_corner_and_leaves_a_plane_alone_at_any_scale)
{
    enum { WIDE = 192, CORNER_ROW = 144 };
    for (int i = 0; i < 6; i++) {
        const float scale = powf(1000, (float)(i % 3 - 1));
        Scene scene = furnace(GREY, 8);
        add_object(&scene, CUBE, 0,
                   placed(v3(0, -2 * scale, 0), v3(50 * scale, scale, 50 * scale)));
        if (i >= 3)
            add_at(&scene, QUAD, 0, v3(0, 0, -2 * scale), 10 * scale);
        Viewpoint viewpoint = viewpoint_from_origin(WIDE, WIDE);
        viewpoint.camera.near = scale / 100;
        const Image image = draw_occluded(scene, viewpoint);
        for (uint32_t pixel = 0; pixel < (i < 3 ? WIDE : WIDE / 3) * WIDE; pixel++)
            assert_radiance(&image, pixel, 1, GREY, 0.014f);
        for (uint32_t column = WIDE / 3; i >= 3 && column < 2 * WIDE / 3; column++) {
            assert_radiance(&image, (CORNER_ROW - 3) * WIDE + column, 1, 0.6f * GREY, 0.2f);
            assert_radiance(&image, (CORNER_ROW + 2) * WIDE + column, 1, 0.6f * GREY, 0.2f);
        }
        free(image.pixels);
    }
}

// The wall stands behind the left half of the floor, too far away for ambient occlusion to reach.
TEST(a_glossy_floor_mirrors_no_sky_where_a_wall_hides_it)
{
    Scene scene = furnace(GREY, 8);
    scene.materials[0].metallic = 1;
    scene.materials[0].roughness = 0.1f;
    add_object(&scene, CUBE, 0, placed(v3(0, -2, 0), v3(50, 1, 50)));
    add_object(&scene, QUAD, add_tint(&scene, v3(0, 0, 0), 1),
               placed(v3(-20, 0, -20), v3(20, 30, 1)));
    const Image image = draw_occluded(scene, viewpoint_from_origin(SIDE, SIDE));
    for (uint32_t row = 32; row < 44; row++)
        for (uint32_t column = 4; column < 20; column++) {
            assert_true(radiance_of(image.pixels[4 * (row * SIDE + column) + 1]) < GREY / 2);
            assert_radiance(&image, row * SIDE + column + SIDE / 2, 1, GREY, 0.014f);
        }
    free(image.pixels);
}

// New storage holds anything. Upright faces read the very edge of each blurred layer.
TEST(what_the_environment_s_texture_held_before_changes_no_pixel)
{
    Scene scene = scene_of_shapes();
    add_at(&scene, CUBE, 0, v3(-1.5f, 0, -4), 1);
    LoadedScene *loaded = gpu_load(scene);
    const Settings settings = plain_settings(&MULTIDRAW);
    const Viewpoint viewpoint = viewpoint_from_origin(32, 32);
    Picture first = picture_take(loaded, &settings, &viewpoint);
    Lighting *lighting = &loaded->renderer->lighting;
    glClearTexImage(lighting->environment->name, 0, GL_RGBA, GL_FLOAT,
                    (float[]){NAN, NAN, NAN, NAN});
    lighting->filtered_upload = 0;
    assert_int_equal(pixels_changed(loaded, &settings, &viewpoint, &first), 0);
    picture_free(&first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_white_furnace_returns_its_light_at_every_roughness),
        cmocka_unit_test(so_does_a_furnace_made_of_directional_lights),
        cmocka_unit_test(point_and_spot_lights_fall_off_as_the_extension_says),
        cmocka_unit_test(no_light_is_dropped_or_counted_twice_in_any_method),
        cmocka_unit_test(a_light_moves_with_the_object_that_it_follows),
        cmocka_unit_test(a_small_sun_in_the_panorama_gives_its_light_from_its_direction),
        cmocka_unit_test(the_panorama_stands_behind_the_scene_and_in_a_mirror),
        cmocka_unit_test(ior_specular_clearcoat_and_their_maps_set_what_a_surface_reflects),
        cmocka_unit_test(glass_passes_on_what_it_neither_mirrors_nor_absorbs),
        cmocka_unit_test(a_glossy_floor_mirrors_no_sky_where_a_wall_hides_it),
        cmocka_unit_test(
            ambient_occlusion_halves_the_light_in_a_corner_and_leaves_a_plane_alone_at_any_scale),
        cmocka_unit_test(what_the_environment_s_texture_held_before_changes_no_pixel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
