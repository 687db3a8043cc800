// KTX2 and DDS files, from their bytes to a scene's images.
#include "support/test.h"

#include "app/scene/read/texture_files/texture_file.h"
#include "app/scene/read/texture_files/uastc.h"
#include "support/gltf_samples.h"
#include "support/reader_checks.h"
#include "support/texture_files.h"

#define BYTES(...) copied_bytes((uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

static bool try_decode(Span bytes, Image *image, Error *error)
{
    TextureFile file;
    return (is_dds(bytes) ? dds_read : ktx2_read)(bytes, &file, error) &&
           texture_file_decode(&file, image, error);
}

// Each of these takes the file over.
static Image decoded(uint8_t *file)
{
    Image image;
    Error error;
    assert_ok(try_decode((Span){file, arrlenu(file)}, &image, &error), error);
    arrfree(file);
    return image;
}

static void assert_first_pixel(uint8_t *file, ImageFormat format, uint32_t rgba)
{
    const Image image = decoded(file), pixels = image_to_rgba(&image, false);
    assert_int_equal(image.format, format);
    assert_int_equal(__builtin_bswap32(span_u32((Span){pixels.pixels, 4}, 0)), rgba);
    free(image.pixels);
    free(pixels.pixels);
}

static void assert_refused(uint8_t *file, const char *cause)
{
    Error error = {""};
    assert_false(try_decode((Span){file, arrlenu(file)}, &(Image){0}, &error));
    assert_contains(error.text, cause);
    arrfree(file);
}

static uint8_t *with_word(uint8_t *file, size_t offset, uint32_t word)
{
    memcpy(file + offset, &word, 4);
    return file;
}

static uint8_t *one_pixel(Ktx2 ktx2, uint8_t *level)
{
    ktx2.width = ktx2.height = 1;
    ktx2.levels[0] = level;
    return ktx2_build(ktx2);
}

// A solid block of 0x10, 0x20, 0x30, 0x40.
static uint8_t *solid_uastc(void)
{
    BitWriter block = {0};
    write_bits(&block, UINT64_C(0x40302010) << 5 | 0x17, 64);
    write_bits(&block, 0, 64);
    return block.bytes;
}

TEST(etc1s_decodes_to_what_was_written_at_every_level)
{
    for (uint64_t seed = 0; seed < 60; seed++) {
        Random random = {seed};
        const uint32_t width = 8 + random_below(&random, 200),
                       height = 1 + random_below(&random, 60);
        uint8_t *expected = NULL;
        const Image image =
            decoded(ktx2_build(random_etc1s(&random, width, height, 4, seed % 2, &expected)));
        assert_int_equal(image_bytes(&image), arrlenu(expected));
        assert_memory_equal(image.pixels, expected, arrlenu(expected));
        free(image.pixels);
        arrfree(expected);
    }
}

// Mode 7, partition 0: the second row is the second subset.
TEST(uastc_mixes_the_endpoints_of_each_subset)
{
    BitWriter block = {0};
    write_bits(&block, 0x07, 5 + 15 + 5);
    write_bits(&block, 4, 7); // the first red's quint; with the bits 2 it means 58
    write_bits(&block, 0, 21);
    const uint8_t bits[12] = {2, 1, 0, 1, 1, 0, 4, 4, 0, 0, 6, 6}; // 0, 1, 4, 6: 0, 255, 65, 97
    for (int i = 0; i < 12; i++)
        write_bits(&block, bits[i], 3);
    write_bits(&block, 0 | 1 << 1 | 2 << 3 | 3 << 5, 39); // the first row's weights
    const Tile tile = decode_uastc(block.bytes, false);
    const uint8_t expected[5][4] = {{58, 0, 255, 255},
                                    {123, 84, 171, 255},
                                    {191, 171, 84, 255},
                                    {255, 255, 0, 255},
                                    {65, 0, 97, 255}};
    assert_memory_equal(tile.pixels, expected, sizeof expected);
    block.bytes[2] |= 0xf0; // partition 31, of 19
    block.bytes[3] |= 1;
    assert_memory_equal(decode_uastc(block.bytes, false).pixels, "\xff\0\xff\xff", 4);
    arrfree(block.bytes);
}

// The sum was taken from the Basis Universal transcoder's pixels for the same blocks.
TEST(uastc_decodes_random_blocks_of_every_mode)
{
    Random random = {3};
    uint32_t sum = 0;
    for (int i = 0; i < 4096; i++) {
        uint8_t *block = random_bytes(&random, UASTC_BLOCK_BYTES);
        const Tile tile = decode_uastc(block, false);
        for (int byte = 0; byte < 64; byte++)
            sum = sum * 31 + tile.pixels[byte / 4][byte % 4];
        arrfree(block);
    }
    assert_int_equal(sum, 1010132609u);
}

TEST(two_basis_channels_become_red_and_green_unless_they_are_a_colour)
{
    const Ktx2 rrrg = {.model = MODEL_UASTC, .channels = {5}};
    assert_first_pixel(one_pixel(rrrg, solid_uastc()), IMAGE_RGBA8, 0x104000ff);
    assert_first_pixel(one_pixel((Ktx2){.model = MODEL_UASTC, .channels = {6}}, solid_uastc()),
                       IMAGE_RGBA8, 0x102000ff);
    assert_first_pixel(
        one_pixel((Ktx2){.model = MODEL_UASTC, .channels = {5}, .srgb = true}, solid_uastc()),
        IMAGE_RGBA8, 0x10203040);
    uint8_t *pixels = NULL;
    Ktx2 etc1s = random_etc1s(&(Random){1}, 4, 4, 1, true, &pixels);
    memcpy(etc1s.channels, "\3\4", 2);
    assert_first_pixel(ktx2_build(etc1s), IMAGE_RGBA8,
                       (uint32_t)pixels[0] << 24 | (uint32_t)pixels[3] << 16 | 255);
    arrfree(pixels);
}

TEST(bc_blocks_and_their_mipmaps_are_kept_however_they_are_packed)
{
    for (uint32_t scheme = 0; scheme <= SCHEME_ZLIB; scheme++) {
        uint8_t *blocks = random_bytes(&(Random){scheme}, 112); // 3x2 blocks, and 1
        const Ktx2 ktx2 = {.width = 9, .height = 6, .format = 146, .scheme = scheme};
        Image image;
        if (scheme == SCHEME_BASIS_LZ) { // which is not for BC, so this turn goes to DDS
            image =
                decoded(dds_build((Dds){9, 6, 4, "DX10", 99, .data = copied_bytes(blocks, 112)}));
        } else {
            Ktx2 filled = ktx2;
            filled.levels[0] = copied_bytes(blocks, 96);
            filled.levels[1] = copied_bytes(blocks + 96, 16);
            image = decoded(ktx2_build(filled));
        }
        assert_true(image.format == IMAGE_BC7 && image.mipmaps == 1 && image_bytes(&image) == 112);
        assert_memory_equal(image.pixels, blocks, 112);
        free(image.pixels);
        arrfree(blocks);
    }
}

TEST(channels_end_up_where_they_belong)
{
    assert_first_pixel(one_pixel((Ktx2){.format = 9}, BYTES(7)), IMAGE_RGBA8, 0x070707ff);
    assert_first_pixel(one_pixel((Ktx2){.format = 16}, BYTES(1, 2)), IMAGE_RGBA8, 0x010200ff);
    assert_first_pixel(one_pixel((Ktx2){.format = 16, .swizzle = "rrrg"}, BYTES(1, 2)), IMAGE_RGBA8,
                       0x01010102);
    assert_first_pixel(one_pixel((Ktx2){.format = 50}, BYTES(1, 2, 3, 4)), IMAGE_RGBA8, 0x03020104);
    assert_first_pixel(one_pixel((Ktx2){.format = 91}, BYTES(1, 1, 2, 2, 3, 3, 255, 255)),
                       IMAGE_RGBA8, 0x010203ff);
    assert_first_pixel(one_pixel((Ktx2){.format = 37, .premultiplied = true}, BYTES(51, 10, 0, 51)),
                       IMAGE_RGBA8, 0xff320033);
    assert_first_pixel(one_pixel((Ktx2){.format = 139, .swizzle = "rrr1"}, BYTES(9, [7] = 0)),
                       IMAGE_BC4, 0x090909ff);
    assert_first_pixel(one_pixel((Ktx2){.format = 139, .swizzle = "111r"}, BYTES(9, [7] = 0)),
                       IMAGE_RGBA8, 0xffffff09);

    const Dds rgb565 = {1,
                        1,
                        .flags = 0x40,
                        .pixel_bits = 16,
                        .masks = {0xf800, 0x7e0, 0x1f},
                        .data = BYTES(0x10, 0xf8)};
    assert_first_pixel(dds_build(rgb565), IMAGE_RGBA8, 0xff0084ff);
    assert_first_pixel(
        dds_build((Dds){1, 1, .flags = 0x20001, .pixel_bits = 16, .data = BYTES(5, 6)}),
        IMAGE_RGBA8, 0x05050506);
    assert_first_pixel(dds_build((Dds){1, 1, 1, "BC5S", .data = BYTES(0x81, [8] = 127, [15] = 0)}),
                       IMAGE_BC5, 0x00ff00ff);
}

TEST(what_cannot_be_read_is_named)
{
    const Ktx2 grey = {.format = 9}, zstd = {.format = 9, .scheme = SCHEME_ZSTD};
    assert_refused(one_pixel((Ktx2){.format = 157}, BYTES(0)), "Vulkan format 157");
    assert_refused(one_pixel((Ktx2){.model = 167}, BYTES(0)), "colour model 167");
    assert_refused(one_pixel((Ktx2){.format = 9, .scheme = 4}, BYTES(0)), "scheme 4");
    assert_refused(one_pixel((Ktx2){.format = 9, .swizzle = "rgbx"}, BYTES(0)), "KTXswizzle");
    assert_refused(one_pixel(grey, BYTES(0, 0)), "it has 2 bytes, not 1");
    assert_refused(one_pixel(zstd, BYTES(0, 0)), "does not unpack to 1 bytes");
    assert_refused(with_word(one_pixel(grey, BYTES(0)), 36, 6), "cube map");
    assert_refused(with_word(one_pixel(grey, BYTES(0)), 40, 2), "cannot have 2 levels");
    assert_refused(dds_build((Dds){0, 4, 1, "DXT1", .data = NULL}), "0x4 pixels");
    assert_refused(dds_build((Dds){4, 4, 1, "DXT1", .data = BYTES(0)}), "cut short");
    assert_refused(dds_build((Dds){4, 4, 1, "DX10", 2, .data = NULL}), "DXGI format 2");
    assert_refused(with_word(dds_build((Dds){4, 4, 1, "DXT1", .data = NULL}), 112, 0x200),
                   "cube map");
}

TEST(a_ktx2_file_that_is_cut_anywhere_is_refused)
{
    uint8_t **files = sample_texture_files();
    for (uint32_t i = 0; i < count_of(files); i++) {
        for (size_t size = 12; is_ktx2((Span){files[i], 12}) && size < arrlenu(files[i]); size++)
            assert_refused(copied_bytes(files[i], size), "cut short");
        free(decoded(files[i]).pixels);
    }
    arrfree(files);
}

// The textured sample, whose base colour has `uri` under an extension, beside its PNG.
static const char *gltf_naming(const char *extension, const char *uri, uint8_t *file)
{
    if (file)
        scratch_file(uri, file, arrlenu(file));
    arrfree(file);
    Builder builder = sample_textured();
    const uint32_t image = builder_add(&builder, "images", "{'uri': '%s'}", uri);
    builder_set(&builder, "textures/0/extensions", "{'%s': {'source': %u}}", extension, image);
    builder_set(&builder, "extensionsRequired", "['%s']", extension);
    return builder_save(&builder, "textured.glb");
}

static void assert_base_color_width(const char *path, uint32_t width)
{
    Scene scene = read_sound(path);
    const Map *map = &scene.materials[0].maps[MAP_BASE_COLOR];
    assert_true(map->used);
    assert_int_equal(scene.images[map->image].width, width);
    scene_free(&scene);
}

TEST(gltf_takes_an_extension_s_image_unless_its_file_is_missing)
{
    const Dds dds = {3, 3, 1, "DXT1", .data = BYTES([7] = 0)};
    assert_base_color_width(gltf_naming("MSFT_texture_dds", "any.name", dds_build(dds)), 3);
    assert_base_color_width(gltf_naming("KHR_texture_basisu", "a.ktx2",
                                        one_pixel((Ktx2){.model = MODEL_UASTC}, solid_uastc())),
                            1);
    assert_base_color_width(gltf_naming("MSFT_texture_dds", "gone.dds", NULL), 4);
}

TEST(an_oversized_texture_refuses_the_scene_before_it_is_decoded)
{
    const Dds wide = {70000, 4, 1, "DXT1", .data = NULL};
    assert_unreadable(gltf_naming("MSFT_texture_dds", "wide.dds", dds_build(wide)),
                      "70000x4 pixels is past the limit");
    const Ktx2 bomb = {
        .width = 16384, .height = 16384, .format = 37, .scheme = SCHEME_ZSTD, .levels = {BYTES(0)}};
    assert_unreadable(gltf_naming("KHR_texture_basisu", "bomb.ktx2", ktx2_build(bomb)),
                      "it unpacks to more than");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(etc1s_decodes_to_what_was_written_at_every_level),
        cmocka_unit_test(uastc_mixes_the_endpoints_of_each_subset),
        cmocka_unit_test(uastc_decodes_random_blocks_of_every_mode),
        cmocka_unit_test(two_basis_channels_become_red_and_green_unless_they_are_a_colour),
        cmocka_unit_test(bc_blocks_and_their_mipmaps_are_kept_however_they_are_packed),
        cmocka_unit_test(channels_end_up_where_they_belong),
        cmocka_unit_test(what_cannot_be_read_is_named),
        cmocka_unit_test(a_ktx2_file_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(gltf_takes_an_extension_s_image_unless_its_file_is_missing),
        cmocka_unit_test(an_oversized_texture_refuses_the_scene_before_it_is_decoded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
