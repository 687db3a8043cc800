// Compressed textures and cut-outs, as they are drawn.
#include "support/drawing.h"

#include "app/methods/methods.h"
#include "lib/world/textures/upload_levels.h"
#include "support/texture_files.h"

enum { SIDE = 256 };

static uint32_t texture_modes(void)
{
    return gpu_can()->bindless ? 2 : 1;
}

static Settings settings_in_mode(uint32_t mode, Show show)
{
    Settings settings = settings_default();
    settings.textures = mode ? TEXTURES_BINDLESS : TEXTURES_ARRAY;
    settings.show = show;
    settings.shadows = false;
    settings.lod_error = 0;
    return settings;
}

static Picture picture_of(LoadedScene *loaded, Settings settings, uint32_t side)
{
    const Viewpoint viewpoint = viewpoint_from_origin(side, side);
    return picture_take(loaded, &settings, &viewpoint);
}

// Of one channel, from 0 to 255.
static double mean_of(Picture picture, size_t channel)
{
    const size_t count = (size_t)picture.color.width * picture.color.height;
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += picture.color.pixels[4 * i + channel];
    picture_free(&picture);
    return sum / (double)count;
}

static double share_covered(LoadedScene *loaded, Settings settings, uint32_t side)
{
    settings.show = SHOW_IDS;
    Picture picture = picture_of(loaded, settings, side);
    uint32_t covered = 0;
    for (const uint8_t *pixel = picture.color.pixels;
         pixel < picture.color.pixels + image_bytes(&picture.color); pixel += 4)
        covered += pixel[0] || pixel[1] || pixel[2];
    picture_free(&picture);
    return (double)covered / side / side;
}

static void assert_near(double found, double expected, double tolerance)
{
    if (fabs(found - expected) > tolerance)
        stop_test("%g is not within %g of %g", found, tolerance, expected);
}

static Image random_blocks(ImageFormat format, uint32_t width, uint32_t height, uint32_t mipmaps)
{
    Image image = {.width = width, .height = height, .format = format, .mipmaps = mipmaps};
    image.pixels = allocate(image_bytes(&image), 1);
    Random random = {format};
    for (size_t i = 0; i < image_bytes(&image); i++)
        image.pixels[i] = (uint8_t)random_bits(&random);
    return image;
}

// Every block is the same.
static Image repeated_block(ImageFormat format, uint32_t side, const void *block, size_t size)
{
    const Image image = random_blocks(format, side, side, 0);
    for (size_t at = 0; at < image_bytes(&image); at += size)
        memcpy(image.pixels + at, block, size);
    return image;
}

// Green where alpha is at least `least_green`, and else black.
static Image green_image(uint32_t side, uint8_t (*alpha_at)(uint32_t, uint32_t),
                         uint8_t least_green)
{
    const Image image = {.width = side, .height = side, .pixels = allocate((size_t)side * side, 4)};
    for (uint32_t i = 0; i < side * side; i++) {
        const uint8_t alpha = alpha_at(i % side, i / side);
        memcpy(image.pixels + (size_t)4 * i,
               (uint8_t[]){0, alpha >= least_green ? 255 : 0, 0, alpha}, 4);
    }
    return image;
}

static uint8_t wires(uint32_t x, uint32_t y) // a quarter of it
{
    (void)y;
    return x % 16 < 4 ? 255 : 0;
}

static uint8_t ramps(uint32_t x, uint32_t y) // every alpha equally often
{
    return (uint8_t)(abs((int)((x + y) % 32) * 2 - 31) * 8);
}

static Material unlit_with(Scene *scene, Image image, AlphaMode mode, float cutoff)
{
    Material material = material_plain(v3(1, 1, 1));
    material.unlit = true;
    material.alpha_mode = mode;
    material.alpha_cutoff = cutoff;
    material.maps[MAP_BASE_COLOR] = map_of_image(count_of(scene->images));
    arrput(scene->images, image);
    return material;
}

// It fills the view.
static void add_wall(Scene *scene, Material material, float repeats, float distance)
{
    add_at(scene, add_mesh(scene, make_quad(repeats)), add_material(scene, material),
           v3(0, 0, -distance), distance);
}

static LoadedScene *load_wall(Image image, AlphaMode mode, float repeats)
{
    Scene scene = scene_empty();
    add_wall(&scene, unlit_with(&scene, image, mode, 0.5f), repeats, 1);
    Material black = material_plain(v3(0, 0, 0));
    black.unlit = true;
    if (mode != ALPHA_OPAQUE)
        add_wall(&scene, black, 1, 2);
    return gpu_load(scene);
}

TEST(every_bc_format_decodes_as_the_driver_decodes_it)
{
    gpu_programs();
    for (ImageFormat format = IMAGE_BC1; format < IMAGE_FORMATS; format++) {
        if (internal_format(format, false) == GL_NONE)
            continue;
        const Image image = random_blocks(format, 510, 253, 0), ours = image_to_rgba(&image, false);
        GLuint texture;
        glCreateTextures(GL_TEXTURE_2D, 1, &texture);
        glTextureStorage2D(texture, 1, internal_format(format, false), 510, 253);
        glCompressedTextureSubImage2D(texture, 0, 0, 0, 510, 253, internal_format(format, false),
                                      (GLsizei)image_bytes(&image), image.pixels);
        float *theirs = allocate(image_bytes(&ours), sizeof *theirs);
        glGetTextureImage(texture, 0, GL_RGBA, GL_FLOAT,
                          (GLsizei)(image_bytes(&ours) * sizeof *theirs), theirs);
        // Hardware interpolates the endpoints of BC1 to BC5 roughly.
        const double tolerance = format >= IMAGE_BC6H ? 0.51 : gpu_can()->software ? 2 : 9;
        // The format has no alpha, yet NVIDIA reads back BC1's.
        for (size_t i = 3;
             format == IMAGE_BC1_OPAQUE && !gpu_can()->software && i < image_bytes(&ours); i += 4)
            theirs[i] = 1;
        for (size_t i = 0; i < image_bytes(&ours); i += format == IMAGE_BC4 ? 4 : 1)
            assert_near(ours.pixels[i], (double)glm_clamp_zo(theirs[i]) * 255, tolerance);
        glDeleteTextures(1, &texture);
        free(theirs);
        free(ours.pixels);
        free(image.pixels);
    }
}

TEST(a_file_s_mipmaps_are_used_and_the_missing_ones_made)
{
    for (uint32_t mode = 0; mode < texture_modes(); mode++) {
        Image image = random_blocks(IMAGE_BC1, SIDE, SIDE, 1); // red, and then green
        const size_t first_bytes = (size_t)(image_level(&image, 1).pixels - image.pixels);
        for (size_t at = 0; at < image_bytes(&image); at += 8)
            memcpy(image.pixels + at, (uint16_t[4]){at < first_bytes ? 0xf800 : 0x07e0}, 8);
        const size_t bytes = image_bytes(&image);
        LoadedScene *loaded = load_wall(image, ALPHA_OPAQUE, 1);
        const Settings settings = settings_in_mode(mode, SHOW_SHADED);
        assert_near(mean_of(picture_of(loaded, settings, 2 * SIDE), 0), 255, 1);
        assert_near(mean_of(picture_of(loaded, settings, SIDE / 4), 0), 0, 1);
        assert_near(mean_of(picture_of(loaded, settings, SIDE / 16), 1), 255, 1);
        assert_int_equal(loaded->renderer->textures.set.bytes < 2 * (int64_t)bytes, mode);
    }
}

TEST(blocks_without_mipmaps_look_the_same_from_afar_compressed_or_decoded)
{
    skip_unless(gpu_can()->bindless, "bindless");
    for (ImageFormat format = IMAGE_BC1; format < IMAGE_FORMATS; format++) {
        LoadedScene *loaded = load_wall(random_blocks(format, 250, 130, 0), ALPHA_OPAQUE, 1);
        for (size_t channel = 0; channel < 3; channel++)
            assert_near(mean_of(picture_of(loaded, settings_in_mode(1, SHOW_SHADED), 16), channel),
                        mean_of(picture_of(loaded, settings_in_mode(0, SHOW_SHADED), 16), channel),
                        5);
    }
}

TEST(a_normal_map_of_two_channels_shades_as_one_of_three)
{
    const uint8_t bc5[16] = {204, [8] = 128}, rgb[4] = {204, 128, 230, 255}; // 0.6, 0, 0.8
    for (uint32_t mode = 0; mode < texture_modes(); mode++) {
        double brightness[3];
        for (int kind = 0; kind < 3; kind++) {
            Scene scene = scene_empty();
            Material material = material_plain(v3(0.5f, 0.5f, 0.5f));
            arrput(scene.images, kind ? repeated_block(IMAGE_RGBA8, 4, rgb, 4)
                                      : repeated_block(IMAGE_BC5, 4, bc5, 16));
            material.maps[MAP_NORMAL] = kind < 2 ? map_of_image(0) : (Map){0};
            add_wall(&scene, material, 1, 1);
            brightness[kind] =
                mean_of(picture_of(gpu_load(scene), settings_in_mode(mode, SHOW_SHADED), 32), 1);
        }
        assert_near(brightness[0], brightness[1], 1);
        assert_true(fabs(brightness[2] - brightness[1]) > 4);
    }
}

// The first material shares the image, under another cutoff.
TEST(a_cut_out_keeps_its_coverage_for_any_cutoff_factor_and_vertex_alpha)
{
    const float cases[][3] = {{0.1f, 1, 1}, {0.85f, 1, 1}, {0.4f, 0.5f, 1}, {0.2f, 1, 0.25f}};
    for (size_t i = 0; i < LENGTH(cases); i++) {
        Scene scene = scene_empty();
        Material material = unlit_with(&scene, green_image(SIDE, ramps, 0), ALPHA_MASK, 0.5f);
        add_material(&scene, material);
        material.alpha_cutoff = cases[i][0];
        material.base_color[3] = cases[i][1];
        add_wall(&scene, material, 8, 1);
        for (int corner = 0; corner < 4; corner++)
            scene.meshes[0].vertices[corner].color[3] = (uint16_t)(cases[i][2] * UINT16_MAX);
        LoadedScene *loaded = gpu_load(scene);
        const double expected = 1 - (double)(cases[i][0] / cases[i][1] / cases[i][2]) * 255 / 256;
        for (uint32_t mode = 0; mode < texture_modes(); mode++)
            for (uint32_t side = 700; side > 40; side /= 2)
                assert_near(share_covered(loaded, settings_in_mode(mode, SHOW_IDS), side), expected,
                            0.025);
    }
}

// The pixels fall in step with the wires. The blocks are BC1, with mipmaps that hold nothing.
TEST(a_fence_keeps_its_coverage_and_colour_at_every_distance)
{
    for (int compressed = 0; compressed < 2; compressed++)
        for (int repeats = 1; repeats < 1000; repeats *= 4) {
            Image image = compressed ? random_blocks(IMAGE_BC1, SIDE, SIDE, 8)
                                     : green_image(SIDE, wires, 255);
            for (size_t block = 0; compressed && block < image_bytes(&image) / 8; block++) {
                const bool shows = block % 4 == 0 && block < SIDE * SIDE / 16;
                memcpy(image.pixels + 8 * block, (uint32_t[]){0x07e007e0, shows ? 0 : ~0u}, 8);
            }
            LoadedScene *loaded = load_wall(image, ALPHA_MASK, (float)repeats);
            for (uint32_t mode = 0; mode < texture_modes(); mode++)
                assert_near(
                    mean_of(picture_of(loaded, settings_in_mode(mode, SHOW_SHADED), 128), 1),
                    255 / 4.0, 5);
        }
}

TEST(cards_smaller_than_a_pixel_cover_as_much_by_every_method)
{
    double opaque = 0;
    for (AlphaMode alpha = ALPHA_OPAQUE; alpha <= ALPHA_MASK; alpha++) {
        Scene scene = scene_empty();
        add_material(&scene, unlit_with(&scene, green_image(SIDE, wires, 255), alpha, 0.5f));
        add_mesh(&scene, make_quad(1));
        Random random = {1};
        for (int i = 0; i < 100 * 100; i++) { // no two overlap
            const float x = (float)(i % 100) + random_between(&random, 0.25f, 0.75f);
            const float y = floorf((float)i / 100) + random_between(&random, 0.25f, 0.75f);
            add_at(&scene, 0, 0, v3(x / 50 - 1, y / 50 - 1, -1), 0.005f);
        }
        LoadedScene *loaded = gpu_load(scene);
        Settings settings = settings_in_mode(texture_modes() - 1, SHOW_IDS);
        const double usual = share_covered(loaded, settings, 150);
        if (alpha == ALPHA_OPAQUE)
            opaque = usual;
        else
            assert_near(usual / opaque, 0.25, 0.02);
        for (const Method *const *method = METHODS; *method; method++) {
            settings.method = *method;
            // GL lets mesh shaders round UVs otherwise, which can choose the next texel of a mask.
            const bool may_round =
                alpha == ALPHA_MASK && (*method)->rasteriser == RASTERISER_MESH_SHADERS;
            const double rounding = may_round ? 1.5 / (150 * 150) : 0;
            if (method_can_run(*method, loaded->renderer, &(Error){""}))
                assert_near(share_covered(loaded, settings, 150), usual,
                            (*method)->rasteriser == RASTERISER_COMPUTE ? 0.002 : rounding);
        }
    }
}

TEST(a_blended_texture_has_no_dark_fringe)
{
    // The wires are green over green, so any black that is mixed in shows.
    for (uint32_t mode = 0; mode < texture_modes(); mode++) {
        Scene scene = scene_empty();
        add_wall(&scene, unlit_with(&scene, green_image(SIDE, wires, 255), ALPHA_BLEND, 0), 1, 1);
        Material green = material_plain(v3(0, 1, 0));
        green.unlit = true;
        add_wall(&scene, green, 1, 2);
        LoadedScene *loaded = gpu_load(scene);
        for (uint32_t side = 600; side > 4; side /= 3)
            assert_near(mean_of(picture_of(loaded, settings_in_mode(mode, SHOW_SHADED), side), 1),
                        255, 0.5);
    }
}

// A roof, out of view, over all the floor that is in view.
static double floor_brightness(AlphaMode alpha, float cutoff, float repeats)
{
    Scene scene = scene_empty();
    Material roof = unlit_with(&scene, green_image(SIDE, wires, 255), alpha, cutoff);
    roof.double_sided = true;
    const uint32_t materials[2] = {add_material(&scene, material_plain(v3(0.2f, 0.2f, 0.2f))),
                                   add_material(&scene, roof)};
    for (int i = 0; i < 2; i++) {
        Mesh mesh = make_quad(repeats);
        for (Vertex *corner = mesh.vertices; corner < mesh.vertices + 4; corner++) {
            corner->position = v3(corner->position.x, 0, -corner->position.y);
            corner->normal = v3(0, 1, 0);
        }
        add_at(&scene, add_mesh(&scene, mesh), materials[i], v3(0, i ? 1 : -1, 0), 10);
    }
    Settings settings = settings_in_mode(texture_modes() - 1, SHOW_SHADED);
    settings.shadows = true;
    Viewpoint viewpoint = viewpoint_from_origin(64, 64);
    viewpoint.camera = camera_looking_at(v3(0, 0, 0), v3(0, -1, -0.1f), 1.5f, 0.1f);
    return mean_of(picture_take(gpu_load(scene), &settings, &viewpoint), 1);
}

TEST(a_fine_cut_out_casts_its_share_of_shadow)
{
    const double dark = floor_brightness(ALPHA_OPAQUE, 0, 1),
                 lit = floor_brightness(ALPHA_MASK, 2, 1);
    assert_true(lit > dark + 20);
    // Tone mapping makes a quarter less light a little less than a quarter darker.
    assert_near((lit - floor_brightness(ALPHA_MASK, 0.5f, 500)) / (lit - dark), 0.2, 0.07);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bc_format_decodes_as_the_driver_decodes_it),
        cmocka_unit_test(a_file_s_mipmaps_are_used_and_the_missing_ones_made),
        cmocka_unit_test(blocks_without_mipmaps_look_the_same_from_afar_compressed_or_decoded),
        cmocka_unit_test(a_normal_map_of_two_channels_shades_as_one_of_three),
        cmocka_unit_test(a_cut_out_keeps_its_coverage_for_any_cutoff_factor_and_vertex_alpha),
        cmocka_unit_test(a_fence_keeps_its_coverage_and_colour_at_every_distance),
        cmocka_unit_test(cards_smaller_than_a_pixel_cover_as_much_by_every_method),
        cmocka_unit_test(a_blended_texture_has_no_dark_fringe),
        cmocka_unit_test(a_fine_cut_out_casts_its_share_of_shadow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
