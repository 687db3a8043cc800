#include "lib/layout/materials/mipmaps.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "lib/layout/materials/coverage.h"

enum { LINEAR_STEPS = 4095, BAND_ROWS = 128 };

// Colours are averaged as light, not as sRGB's codes.
typedef struct {
    float linear_of_code[256], weight_of_alpha[256];
    uint8_t code_of_linear[LINEAR_STEPS + 1];
} Tables;

typedef struct {
    Image image;
    float *weights; // how much of each texel shows. Level 0 has none: its alpha says
} Level;

typedef struct {
    const Tables *tables;
    Level fine, coarse;
} Step;

static void fill_tables(Tables *tables, TextureUse use)
{
    for (int code = 0; code < 256; code++) {
        const float value = (float)code / 255;
        tables->linear_of_code[code] = use.srgb ? linear_from_srgb(value) : value;
        tables->weight_of_alpha[code] = code < use.least_seen      ? 0
                                        : use.alpha == ALPHA_BLEND ? value
                                                                   : 1;
    }
    const float *linear = tables->linear_of_code;
    for (int step = 0, code = 0; step <= LINEAR_STEPS; step++) {
        while (code < 255 && linear[code] + linear[code + 1] < 2.0f * (float)step / LINEAR_STEPS)
            code++;
        tables->code_of_linear[step] = (uint8_t)code;
    }
}

static float fine_weight(const Step *step, size_t texel)
{
    return step->fine.weights
               ? step->fine.weights[texel]
               : step->tables->weight_of_alpha[step->fine.image.pixels[4 * texel + 3]];
}

// A coarse texel covers 2 fine ones each way. The last covers what is left: 1, 2 or 3.
static void average_texel(const Step *step, uint32_t x, uint32_t y)
{
    const Image *fine = &step->fine.image, *coarse = &step->coarse.image;
    const uint32_t x_end = x + 1 < coarse->width ? 2 * x + 2 : fine->width;
    const uint32_t y_end = y + 1 < coarse->height ? 2 * y + 2 : fine->height;
    float sums[3] = {0}, total = 0;
    uint32_t alpha = 0;
    for (size_t row = (size_t)2 * y; row < y_end; row++)
        for (size_t i = row * fine->width + (size_t)2 * x; i < row * fine->width + x_end; i++) {
            const float weight = fine_weight(step, i);
            for (size_t channel = 0; channel < 3; channel++)
                sums[channel] +=
                    weight * step->tables->linear_of_code[fine->pixels[4 * i + channel]];
            total += weight;
            alpha += fine->pixels[4 * i + 3];
        }
    const size_t at = (size_t)y * coarse->width + x;
    const float count = (float)((x_end - 2 * x) * (y_end - 2 * y)),
                scale = total > 0 ? LINEAR_STEPS / total : 0;
    for (size_t channel = 0; channel < 3; channel++)
        coarse->pixels[4 * at + channel] =
            step->tables->code_of_linear[(int)(sums[channel] * scale + 0.5f)];
    // Halves round up and down in turn, or alpha would grow from level to level.
    coarse->pixels[4 * at + 3] = (uint8_t)((float)alpha / count + ((x + y) % 2 ? 0.51f : 0.49f));
    step->coarse.weights[at] = total / count;
}

static void average_band(void *context, uint32_t band)
{
    const Step step = *(const Step *)context; // a copy that the bytes written cannot alias
    for (uint32_t y = band * BAND_ROWS; y < MIN((band + 1) * BAND_ROWS, step.coarse.image.height);
         y++)
        for (uint32_t x = 0; x < step.coarse.image.width; x++)
            average_texel(&step, x, y);
}

// The coarse texel that holds a fine one, and the neighbour on the fine one's side.
static void nearest_two(uint32_t fine, uint32_t coarse_size, uint32_t nearest[2])
{
    nearest[0] = MIN(fine / 2, coarse_size - 1);
    nearest[1] = fine % 2 ? MIN(nearest[0] + 1, coarse_size - 1) : MAX(nearest[0], 1) - 1;
}

// From what shows in the four nearest coarse texels. If nothing does, from the nearest, which has
// been filled already.
static void fill_texel(const Step *step, uint32_t x, const uint32_t rows[2], uint8_t *texel)
{
    const Image *coarse = &step->coarse.image;
    uint32_t columns[2];
    nearest_two(x, coarse->width, columns);
    size_t at[4];
    float weights[4], total = 0;
    for (int i = 0; i < 4; i++) {
        at[i] = (size_t)rows[i / 2] * coarse->width + columns[i % 2];
        weights[i] = step->coarse.weights[at[i]] * (i == 0 ? 9.f : i == 3 ? 1.f : 3.f);
        total += weights[i];
    }
    for (size_t channel = 0; channel < 3; channel++) {
        float sum = 0;
        for (int i = 0; total > 0 && i < 4; i++)
            sum += weights[i] * (float)coarse->pixels[4 * at[i] + channel];
        texel[channel] =
            total > 0 ? (uint8_t)((sum + total / 2) / total) : coarse->pixels[4 * at[0] + channel];
    }
}

static void fill_band(void *context, uint32_t band)
{
    const Step step = *(const Step *)context;
    const Image *fine = &step.fine.image;
    for (uint32_t y = band * BAND_ROWS; y < MIN((band + 1) * BAND_ROWS, fine->height); y++) {
        uint32_t rows[2];
        nearest_two(y, step.coarse.image.height, rows);
        for (uint32_t x = 0; x < fine->width; x++) {
            const size_t at = (size_t)y * fine->width + x;
            if (fine_weight(&step, at) == 0)
                fill_texel(&step, x, rows, fine->pixels + 4 * at);
        }
    }
}

static uint32_t bands_of(const Level *level)
{
    return (level->image.height - 1) / BAND_ROWS + 1;
}

Image with_mipmaps(const Image *image, TextureUse use)
{
    const Image first = image_level(image, 0);
    Image whole = image_to_rgba(&first, use.srgb);
    whole.mipmaps = image_most_mipmaps(&whole);
    whole.pixels = reallocate(whole.pixels, image_bytes(&whole));

    Tables tables;
    fill_tables(&tables, use);
    Level levels[IMAGE_MOST_LEVELS] = {{image_level(&whole, 0), NULL}};
    for (uint32_t i = 1; i <= whole.mipmaps; i++) {
        const Image level = image_level(&whole, i);
        levels[i] = (Level){level, allocate((size_t)level.width * level.height, sizeof(float))};
        parallel_for(bands_of(&levels[i]), average_band,
                     &(Step){&tables, levels[i - 1], levels[i]});
    }
    // If nothing at all shows, there is no better colour to give.
    const bool fills =
        use.alpha != ALPHA_OPAQUE && whole.mipmaps > 0 && levels[whole.mipmaps].weights[0] > 0;
    for (uint32_t i = whole.mipmaps; i > 0; i--) {
        if (fills)
            parallel_for(bands_of(&levels[i - 1]), fill_band,
                         &(Step){&tables, levels[i - 1], levels[i]});
        free(levels[i].weights);
    }
    if (use.alpha == ALPHA_MASK)
        keep_coverage(&whole, use.nearest);
    return whole;
}
