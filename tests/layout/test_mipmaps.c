#include "support/test.h"

#include <string.h>

#include "base/random.h"
#include "lib/layout/materials/mipmaps.h"
#include "lib/layout/materials/texture_levels.h"
#include "shared/cutout.h"

static const TextureUse CUT_OUT = {
    .srgb = true, .alpha = ALPHA_MASK, .least_seen = 128, .nearest = true};

static Image image_of_size(uint32_t width, uint32_t height)
{
    return (Image){.width = width, .height = height, .pixels = allocate((size_t)width * height, 4)};
}

// Of the left or the right half.
static double share_passing(Image level, uint32_t half, uint8_t cutoff)
{
    uint32_t passing = 0, count = 0;
    for (size_t i = 0; i < (size_t)level.width * level.height; i++)
        if (2 * (i % level.width) / level.width == half) {
            passing += level.pixels[4 * i + 3] >= cutoff;
            count++;
        }
    return (double)passing / count;
}

TEST(each_part_of_an_atlas_keeps_its_own_coverage_for_every_cutoff)
{
    const Image image = image_of_size(512, 301);
    Random random = {1};
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) // thin wires, and noise
        image.pixels[4 * i + 3] = i % 512 < 256 ? (i % 8 ? 0 : 255) : (uint8_t)random_bits(&random);
    const Image whole = with_mipmaps(&image, CUT_OUT);
    for (uint32_t level = 1; level <= COVERAGE_MIPMAPS; level++)
        for (uint32_t half = 0; half < 2; half++)
            for (uint8_t cutoff = 10; cutoff < 250; cutoff += 20)
                assert_float_equal(share_passing(image_level(&whole, level), half, cutoff),
                                   share_passing(image, half, cutoff), 0.02);
    free(image.pixels);
    free(whole.pixels);
}

TEST(hidden_texels_give_no_colour_to_any_level_of_any_size)
{
    Random random = {2};
    for (int turn = 0; turn < 200; turn++) {
        const uint32_t width = 1 + random_below(&random, 40),
                       height = 1 + random_below(&random, 40);
        const Image image = image_of_size(width, height);
        for (size_t i = 0; i < (size_t)width * height; i++)
            memcpy(image.pixels + 4 * i,
                   i == 0 || random_below(&random, 20) == 0 ? "\1\200\377\377" : "\377\0\0\177", 4);
        TextureUse use = CUT_OUT;
        use.nearest = turn % 2;
        const Image whole = with_mipmaps(&image, use), last = image_level(&whole, whole.mipmaps);
        assert_int_equal(last.width * last.height, 1);
        for (size_t at = 0; at < image_bytes(&whole); at += 4)
            assert_memory_equal(whole.pixels + at, "\1\200\377", 3);
        free(image.pixels);
        free(whole.pixels);
    }
}

TEST(colours_are_averaged_as_light_and_weighted_only_where_alpha_is_used)
{
    const Image image = {
        .width = 2, .height = 1, .pixels = (uint8_t[]){255, 0, 0, 192, 0, 0, 0, 64}};
    const TextureUse uses[] = {{.srgb = false}, {.srgb = true}, {.alpha = ALPHA_BLEND}};
    const uint8_t reds[] = {128, 188, 191};
    for (size_t i = 0; i < LENGTH(uses); i++) {
        const Image whole = with_mipmaps(&image, uses[i]);
        assert_memory_equal(whole.pixels + 8, ((uint8_t[]){reds[i], 0, 0, 128}), 4);
        free(whole.pixels);
    }
}

TEST(a_masked_material_keeps_its_blocks_if_nothing_is_cut_out)
{
    for (uint8_t indices = 0; indices <= 3; indices += 3) { // 3 makes the first pixel transparent
        const Image image = {
            .width = 4, .height = 4, .format = IMAGE_BC1, .pixels = (uint8_t[8]){[4] = indices}};
        TextureLevels levels = texture_levels(&(TextureRequest){
            .image = &image, .use = CUT_OUT, .keep_blocks = true, .width = 4, .height = 4});
        assert_int_equal(levels.first.format, indices ? IMAGE_RGBA8 : IMAGE_BC1);
        assert_int_equal(levels.first.mipmaps + levels.rest.mipmaps, 2);
        texture_levels_free(&levels);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_part_of_an_atlas_keeps_its_own_coverage_for_every_cutoff),
        cmocka_unit_test(hidden_texels_give_no_colour_to_any_level_of_any_size),
        cmocka_unit_test(colours_are_averaged_as_light_and_weighted_only_where_alpha_is_used),
        cmocka_unit_test(a_masked_material_keeps_its_blocks_if_nothing_is_cut_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
