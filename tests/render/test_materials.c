#include "support/clips.h"
#include "support/drawing.h"

#include "app/methods/methods.h"
#include "base/random.h"

enum { SIDE = 64 };

// Red, green; blue, clear white.
static const uint8_t CORNERS[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 0};

static Image picture_of(LoadedScene *loaded, Show show, TextureMode textures, uint32_t side)
{
    Settings settings = settings_default();
    settings.show = show;
    settings.textures = textures;
    settings.shadows = false;
    const Viewpoint viewpoint = viewpoint_from_origin(side, side);
    assert_int_equal(gpu_draw(loaded, &settings, &viewpoint).draw_calls, 2);
    return renderer_read_color(loaded->renderer);
}

// Of the pixel this far across and down the picture, as 0xRRGGBB.
static uint32_t color_at(LoadedScene *loaded, Show show, float across, float down)
{
    const Image image = picture_of(loaded, show, TEXTURES_BEST, SIDE);
    const uint8_t *pixel =
        &image.pixels[4 * ((size_t)(down * SIDE) * SIDE + (size_t)(across * SIDE))];
    const uint32_t color = (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
    free(image.pixels);
    return color;
}

// A quad that fills the view, with CORNERS as its unlit base colour.
static Scene textured_quad(float repeats)
{
    Scene scene = scene_empty();
    Material material = material_plain(v3(1, 1, 1));
    material.unlit = true;
    material.maps[MAP_BASE_COLOR] = map_of_image(add_image(&scene, 2, 2, CORNERS));
    material.maps[MAP_BASE_COLOR].sampler.nearest = true;
    add_object(&scene, add_mesh(&scene, make_quad(repeats)), add_material(&scene, material),
               placed(v3(0, 0, -1), v3(1, 1, 1)));
    return scene;
}

TEST(an_image_is_upright_and_wraps_as_its_sampler_says)
{
    const uint32_t third_and_fourth[][2] = {[WRAP_REPEAT] = {0xff0000, 0x00ff00},
                                            [WRAP_CLAMP] = {0x00ff00, 0x00ff00},
                                            [WRAP_MIRROR] = {0x00ff00, 0xff0000}};
    for (Wrap wrap = WRAP_REPEAT; wrap <= WRAP_MIRROR; wrap++) {
        Scene scene = textured_quad(2);
        scene.materials[0].maps[MAP_BASE_COLOR].sampler.wrap[0] = wrap;
        LoadedScene *loaded = gpu_load(scene);
        assert_int_equal(color_at(loaded, SHOW_SHADED, 0.1f, 0.1f), 0xff0000);
        assert_int_equal(color_at(loaded, SHOW_SHADED, 0.1f, 0.4f), 0x0000ff);
        assert_int_equal(color_at(loaded, SHOW_SHADED, 0.6f, 0.1f), third_and_fourth[wrap][0]);
        assert_int_equal(color_at(loaded, SHOW_SHADED, 0.9f, 0.1f), third_and_fourth[wrap][1]);
    }
}

TEST(the_second_uv_set_its_transform_vertex_colours_and_the_mask_apply)
{
    Scene scene = textured_quad(1);
    for (uint32_t i = 0; i < 4; i++) {
        Vertex *vertex = &scene.meshes[0].vertices[i];
        vertex->uv[1] = (vec2s){{vertex->uv[0].y, vertex->uv[0].x}};
        vertex->color[2] = 55 * 257; // which is 128 in sRGB
    }
    Material *material = &scene.materials[0];
    material->alpha_mode = ALPHA_MASK;
    material->maps[MAP_BASE_COLOR].uv_set = 1;
    material->maps[MAP_BASE_COLOR].uv_transform[1][2] = 0.5f;
    LoadedScene *loaded = gpu_load(scene);
    assert_in_range(color_at(loaded, SHOW_SHADED, 0.25f, 0.25f), 127, 129);
    assert_int_equal(color_at(loaded, SHOW_SHADED, 0.75f, 0.75f), 0x00ff00);
    assert_int_equal(color_at(loaded, SHOW_IDS, 0.25f, 0.75f), 0);
}

TEST(normals_face_the_viewer_on_mirrored_flat_and_back_faces)
{
    const vec3s scales[] = {v3(1, 1, 1), v3(-1, 1, 1), v3(1, 1, -1), v3(-1, 1, -1)};
    for (size_t i = 0; i < 2 * LENGTH(scales); i++) {
        Scene scene = scene_of_shapes();
        scene.materials[0].double_sided = true;
        for (uint32_t v = 0; i % 2 && v < 4; v++)
            scene.meshes[QUAD].vertices[v].normal = v3(0, 0, 0);
        add_object(&scene, QUAD, 0, transform_upright(v3(0, 0, -2), glm_rad(30), scales[i / 2]));
        const uint32_t color = color_at(gpu_load(scene), SHOW_NORMALS, 0.5f, 0.5f);
        assert_in_range(color >> 16, 190, 192); // sin 30
        assert_in_range(color & 255, 237, 239); // cos 30
    }
}

// In glTF a normal map's red points along U, and its green up the image.
TEST(a_normal_map_tilts_towards_the_sun_as_gltf_says)
{
    const uint8_t tilts[][4] = {
        {218, 128, 218, 255}, {38, 128, 218, 255}, {128, 218, 218, 255}, {128, 38, 218, 255}};
    for (int mirrored = 0; mirrored < 2; mirrored++) {
        uint32_t green[LENGTH(tilts)];
        for (size_t i = 0; i < LENGTH(tilts); i++) {
            Scene scene = scene_of_shapes();
            scene.weather.sun = glms_vec3_normalize(v3(1, 1, 0.5f));
            scene.materials[0] = material_plain(v3(0.3f, 0.3f, 0.3f));
            scene.materials[0].maps[MAP_NORMAL] = map_of_image(add_image(&scene, 1, 1, tilts[i]));
            add_object(&scene, QUAD, 0, placed(v3(0, 0, -2), v3(mirrored ? -1 : 1, 1, 1)));
            green[i] = color_at(gpu_load(scene), SHOW_SHADED, 0.5f, 0.5f) >> 8 & 255;
        }
        assert_true(green[mirrored] > green[!mirrored] + 20);
        assert_true(green[2] > green[3] + 20);
    }
}

typedef enum { PLAIN, MIRRORED, FROM_BEHIND, SKINNED, MORPHED, POSES } QuadPose;

// The quad's tangent ends up along +Y, across its UVs, however it gets there.
static Scene quad_with_tangents(QuadPose pose, int handedness)
{
    Scene scene = scene_of_shapes();
    Mesh *quad = &scene.meshes[QUAD];
    quad->influence_count = pose == SKINNED;
    quad->target_count = pose == MORPHED;
    for (uint32_t i = 0; i < 4; i++) {
        quad->vertices[i].tangent[pose >= SKINNED ? 0 : 1] = TANGENT_ONE;
        quad->vertices[i].tangent[3] = (int16_t)(handedness * TANGENT_ONE);
        if (pose == SKINNED)
            arrput(quad->skin, ((Influence){0, 1}));
        if (pose == MORPHED)
            arrput(quad->deltas, ((MorphDelta){.tangent = v3(-1, 1, 0)}));
    }
    const float x = pose == MIRRORED || pose == FROM_BEHIND ? -1 : 1;
    add_object(&scene, QUAD, 0, placed(v3(0, 0, -2), v3(x, 1, pose == FROM_BEHIND ? -1 : 1)));
    if (pose >= SKINNED) {
        const Joint quarter_turn = {NO_NODE, {{{0, -1, 0, 0}, {1, 0, 0, 0}, {0, 0, 1, 0}}}};
        const Track weight =
            animation_add_track(&scene.animation, (float[]){0, 1}, (float[]){1, 1}, 2, 1);
        add_clip(&scene, &quarter_turn, pose == SKINNED, &weight, pose == MORPHED);
        arrput(scene.movers, ((Mover){.object = 0}));
    }
    return scene;
}

// The map tilts the normal equally along the tangent and the bitangent, and the sun stands exactly
// where that should point. It must then light the quad as it does one that faces it with no map.
TEST(a_files_tangents_are_used_mirrored_from_behind_skinned_and_morphed_in_every_method)
{
    for (QuadPose pose = PLAIN; pose < POSES; pose++) {
        const int handedness = pose % 2 ? -1 : 1;
        const float bitangent = (float)(pose == MIRRORED || pose == FROM_BEHIND ? 1 : -1);
        const float side = pose == FROM_BEHIND ? -1 : 1;
        const vec3s normal = glms_vec3_normalize(v3(side * bitangent * (float)handedness, side, 1));
        Image pictures[2];
        for (int mapped = 0; mapped < 2; mapped++) {
            Scene scene = mapped ? quad_with_tangents(pose, handedness) : scene_of_shapes();
            scene.weather.sun = normal;
            scene.materials[0] = material_plain(v3(0.2f, 0.2f, 0.2f));
            scene.materials[0].double_sided = true;
            if (mapped)
                scene.materials[0].maps[MAP_NORMAL] =
                    map_of_image(add_image(&scene, 1, 1, (uint8_t[]){201, 201, 201, 255}));
            else
                add_at(&scene, QUAD, 0, v3(0, 0, -2), 1);
            for (uint32_t i = 0; !mapped && i < 4; i++)
                scene.meshes[QUAD].vertices[i].normal = normal;
            LoadedScene *loaded = gpu_load(scene);
            const Viewpoint viewpoint = viewpoint_from_origin(SIDE, SIDE);
            for (const Method *const *method = METHODS; *method; method++) {
                const Settings settings = plain_settings(*method);
                if (!method_can_run(*method, loaded->renderer, &(Error){""}))
                    continue;
                gpu_draw(loaded, &settings, &viewpoint);
                pictures[mapped] = renderer_read_color(loaded->renderer);
                if (!mapped)
                    break;
                if (share_differing(&pictures[0], &pictures[1], 2) > 0)
                    stop_test("pose %d is lit wrongly by %s", pose, (*method)->name);
                free(pictures[1].pixels);
            }
        }
        free(pictures[0].pixels);
    }
}

TEST(a_vertex_colour_keeps_every_shade_that_a_screen_shows)
{
    Scene scene = scene_of_shapes();
    scene.materials[0].unlit = true;
    for (uint32_t shade = 0; shade < 256; shade++) {
        const float x = (float)shade / 255;
        Mesh quad = make_quad(1);
        for (uint32_t i = 0; i < 4; i++)
            quad.vertices[i].color[0] =
                color_channel(x < 0.04045f ? x / 12.92f : powf((x + 0.055f) / 1.055f, 2.4f));
        const vec3s center = v3((float)(shade % 16) - 7.5f, 7.5f - (float)(shade >> 4), -8);
        add_at(&scene, add_mesh(&scene, quad), 0, center, 0.5f);
    }
    const Image image = picture_of(gpu_load(scene), SHOW_SHADED, TEXTURES_BEST, 128);
    for (size_t shade = 0; shade < 256; shade++)
        assert_int_equal(image.pixels[4 * ((shade / 16 * 8 + 4) * 128 + shade % 16 * 8 + 4)],
                         shade);
    free(image.pixels);
}

// Not dark: NVIDIA's mipmaps lose the darkest sRGB values.
static uint8_t blue_of(uint32_t image)
{
    return (uint8_t)(80 + image * 37 % 170);
}

// Smooth, as photographs are, and different in every image.
static uint32_t add_gradient(Scene *scene, uint32_t width, uint32_t height, uint32_t seed)
{
    arrput(
        scene->images,
        ((Image){.width = width, .height = height, .pixels = allocate((size_t)width * height, 4)}));
    uint8_t *pixel = arrlast(scene->images).pixels;
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++) {
            *pixel++ = (uint8_t)(40 + 180 * x / width);
            *pixel++ = (uint8_t)(40 + 180 * y / height);
            *pixel++ = blue_of(seed);
            *pixel++ = 255;
        }
    return count_of(scene->images) - 1;
}

// A square of tiles, each with its own texture, in 40 sizes and every mix of wrap modes.
static Scene tiles(uint32_t across, uint32_t largest)
{
    Scene scene = scene_empty();
    add_mesh(&scene, make_quad(2));
    const float half = 1 / (float)across;
    for (uint32_t i = 0; i < across * across; i++) {
        Random random = {i % 40};
        const uint32_t width = 8 + random_below(&random, 50),
                       height = 8 + random_below(&random, 50);
        Material material = material_plain(v3(1, 1, 1));
        material.unlit = true;
        Map *map = &material.maps[MAP_BASE_COLOR];
        *map = map_of_image(i == 0 ? add_gradient(&scene, largest, largest, i)
                                   : add_gradient(&scene, width, height, i));
        map->sampler = (Sampler){.wrap = {i % 3, i / 3 % 3}};
        const uint32_t row = i / across;
        const vec3s center =
            v3((float)(2 * (i % across) + 1) * half - 1, (float)(2 * row + 1) * half - 1, -1);
        add_object(&scene, 0, add_material(&scene, material), placed(center, v3(half, half, 1)));
    }
    return scene;
}

// The tolerance that docs/pipeline.md states. A software driver has no room for the full size.
TEST(arrays_match_bindless_for_any_mix_of_sizes_and_wrap_modes)
{
    skip_unless(gpu_can()->bindless, "bindless");
    const uint32_t across = gpu_can()->software ? 30 : 55;
    LoadedScene *loaded = gpu_load(tiles(across, gpu_can()->software ? 512 : 8192));
    const Image bindless = picture_of(loaded, SHOW_SHADED, TEXTURES_BINDLESS, across * 40);
    const Image arrays = picture_of(loaded, SHOW_SHADED, TEXTURES_ARRAY, across * 40);
    const double differing = share_differing(&bindless, &arrays, 16);
    print_message("%.2f%% of pixels differ by more than 16 of 255\n", 100 * differing);
    assert_true(differing < 0.03);
    free(bindless.pixels);
    free(arrays.pixels);
}

static void assert_same_if_bound_per_call(LoadedScene *loaded, bool forward)
{
    Settings settings = plain_settings(&MULTIDRAW);
    settings.forward = forward;
    settings.textures = TEXTURES_ARRAY;
    const Viewpoint viewpoint = viewpoint_from_origin(SIDE, SIDE);
    Picture from_table = picture_take(loaded, &settings, &viewpoint);
    settings.method = &PER_BATCH;
    Picture per_call = picture_take(loaded, &settings, &viewpoint);
    assert_true(share_differing(&from_table.color, &per_call.color, 2) == 0);
    picture_free(&from_table);
    picture_free(&per_call);
}

TEST(arrays_bound_per_call_give_the_same_picture_as_the_table)
{
    assert_same_if_bound_per_call(gpu_load(tiles(6, 64)), false);
}

// Its maps are the last of a material's, and there are more of those than arrays.
TEST(so_do_the_maps_of_sheen)
{
    Scene scene = scene_of_shapes();
    Material *cloth = &scene.materials[0];
    *cloth = material_plain(v3(0, 0, 0));
    cloth->sheen_color[0] = cloth->sheen_color[1] = cloth->sheen_roughness = 1;
    cloth->maps[MAP_BASE_COLOR] = map_of_image(add_image(&scene, 1, 1, (uint8_t[]){0, 0, 0, 255}));
    cloth->maps[MAP_SHEEN_COLOR] =
        map_of_image(add_image(&scene, 2, 1, (uint8_t[]){255, 0, 0, 255, 0, 255, 0, 255}));
    add_at(&scene, BALL, 0, v3(0, 0, -2), 1);
    assert_same_if_bound_per_call(gpu_load(scene), true);
}

TEST(a_driver_with_few_samplers_gets_fewer_arrays_and_the_same_colours)
{
    const Image usual = picture_of(gpu_load(tiles(6, 64)), SHOW_SHADED, TEXTURES_ARRAY, 24);
    Capabilities *can = &gpu_programs()->gl->can;
    const uint32_t real = can->texture_arrays;
    can->texture_arrays = FEW_TEXTURE_ARRAYS;
    LoadedScene *loaded = gpu_load(tiles(6, 64));
    const Image few = picture_of(loaded, SHOW_SHADED, TEXTURES_ARRAY, 24);
    can->texture_arrays = real;
    assert_int_equal(loaded->renderer->textures.set.arrays.count, FEW_TEXTURE_ARRAYS);
    assert_true(share_differing(&usual, &few, 16) < 0.03);
    free(usual.pixels);
    free(few.pixels);
}

TEST(three_thousand_textures_each_reach_their_own_object_in_two_calls)
{
    enum { ACROSS = 55, TILE = 4 };
    const Image image =
        picture_of(gpu_load(tiles(ACROSS, 512)), SHOW_SHADED, TEXTURES_BEST, ACROSS * TILE);
    for (size_t i = 0; i < (size_t)ACROSS * ACROSS; i++) {
        const size_t x = i % ACROSS * TILE + 1, y = (ACROSS - 1 - i / ACROSS) * TILE + 1;
        const int blue = image.pixels[4 * (y * image.width + x) + 2], wanted = blue_of((uint32_t)i);
        if (abs(blue - wanted) > 3)
            stop_test("tile %zu has a blue of %d, not %d", i, blue, wanted);
    }
    free(image.pixels);
}

// The quad's right half follows a joint to the right, and a morph target lifts all of it.
TEST(skins_and_morph_targets_deform_on_the_gpu)
{
    Scene scene = scene_of_shapes();
    Mesh *quad = &scene.meshes[QUAD];
    quad->target_count = quad->influence_count = 1;
    for (uint16_t i = 0; i < 4; i++) {
        arrput(quad->skin, ((Influence){i & 1u, 1}));
        arrput(quad->deltas, ((MorphDelta){.position = v3(0, 4, 0)}));
    }
    const Joint joints[] = {
        {NO_NODE, transform_identity()},
        add_sliding_joint(&scene, (vec3s[]){v3(0, 0, 0), v3(2, 0, 0), v3(4, 0, 0)}, 3)};
    const Track weight =
        animation_add_track(&scene.animation, (float[]){0, 2}, (float[]){0, 1}, 2, 1);
    add_clip(&scene, joints, 2, &weight, 1);
    arrput(scene.movers,
           ((Mover){.object = add_object(&scene, QUAD, 0, placed(v3(0, 0, -4), v3(1, 1, 1))),
                    .phase = 0}));
    LoadedScene *loaded = gpu_load(scene);

    Settings settings = settings_default();
    settings.show = SHOW_IDS;
    Viewpoint viewpoint = viewpoint_from_origin(SIDE, SIDE);
    viewpoint.animated = true;
    viewpoint.seconds = 2001; // half way: x from -1 to 3, y from 1 to 3, at 8 pixels a unit
    gpu_draw(loaded, &settings, &viewpoint);
    float *depth = renderer_read_depth(loaded->renderer);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            assert_int_equal(depth[y * SIDE + x] > 0, x >= 24 && x < 56 && y >= 8 && y < 24);
    free(depth);
    assert_true(color_at(loaded, SHOW_IDS, 0.5f, 0.5f) != 0); // and back at rest
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_is_upright_and_wraps_as_its_sampler_says),
        cmocka_unit_test(the_second_uv_set_its_transform_vertex_colours_and_the_mask_apply),
        cmocka_unit_test(normals_face_the_viewer_on_mirrored_flat_and_back_faces),
        cmocka_unit_test(a_normal_map_tilts_towards_the_sun_as_gltf_says),
        cmocka_unit_test(
            a_files_tangents_are_used_mirrored_from_behind_skinned_and_morphed_in_every_method),
        cmocka_unit_test(a_vertex_colour_keeps_every_shade_that_a_screen_shows),
        cmocka_unit_test(arrays_match_bindless_for_any_mix_of_sizes_and_wrap_modes),
        cmocka_unit_test(arrays_bound_per_call_give_the_same_picture_as_the_table),
        cmocka_unit_test(so_do_the_maps_of_sheen),
        cmocka_unit_test(a_driver_with_few_samplers_gets_fewer_arrays_and_the_same_colours),
        cmocka_unit_test(three_thousand_textures_each_reach_their_own_object_in_two_calls),
        cmocka_unit_test(skins_and_morph_targets_deform_on_the_gpu),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
