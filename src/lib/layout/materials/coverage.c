// A mipmap's alpha is picked from the level before, not averaged. Each group of 2x2 texels sorts
// the values that it covers and keeps four, evenly spaced from a varying start. Every value is then
// as likely to be kept as any other. The texel with the highest mean gets the highest value, so
// shapes stay where they are. Yuksel's "Alpha Distribution for Alpha Testing" (2018) does the like
// for one cutoff.
#include "lib/layout/materials/coverage.h"

#include "base/memory.h"
#include "base/parallel.h"
#include "base/random.h"
#include "shared/cutout.h"

enum { MOST_COVERED = 5 * 5, BAND_ROWS = 64 }; // a group covers 4x4, or more on an odd edge

typedef struct {
    Image fine, coarse;
    bool interpolates;
} Step;

typedef struct {
    uint32_t first, end;
} Range;

static uint8_t *alpha_at(const Image *image, uint32_t x, uint32_t y)
{
    return &image->pixels[4 * ((size_t)y * image->width + x) + 3];
}

// The bilinear alpha at a random point of the texel.
static uint32_t alpha_within(const Image *image, uint32_t x, uint32_t y, uint32_t noise)
{
    const uint32_t other_x = noise & 128 ? MIN(x + 1, image->width - 1) : MAX(x, 1) - 1;
    const uint32_t other_y = noise >> 8 & 128 ? MIN(y + 1, image->height - 1) : MAX(y, 1) - 1;
    const uint32_t across = noise % 128, down = (noise >> 8) % 128; // in 256ths of a texel
    const uint32_t near =
        *alpha_at(image, x, y) * (256 - across) + *alpha_at(image, other_x, y) * across;
    const uint32_t far =
        *alpha_at(image, x, other_y) * (256 - across) + *alpha_at(image, other_x, other_y) * across;
    return (near * (256 - down) + far * down + (1 << 15)) >> 16;
}

// With the texels around it, which interpolation reaches.
static bool is_uniform(const Image *image, Range columns, Range rows)
{
    const uint8_t alpha = *alpha_at(image, columns.first, rows.first);
    for (uint32_t y = MAX(rows.first, 1) - 1; y < MIN(rows.end + 1, image->height); y++)
        for (uint32_t x = MAX(columns.first, 1) - 1; x < MIN(columns.end + 1, image->width); x++)
            if (*alpha_at(image, x, y) != alpha)
                return false;
    return true;
}

static void insert_sorted(uint32_t *values, uint32_t count, uint32_t value)
{
    for (; count > 0 && values[count - 1] > value; count--)
        values[count] = values[count - 1];
    values[count] = value;
}

// The fine texels under a group that starts at coarse texel `first`.
static Range covered(uint32_t first, uint32_t coarse_size, uint32_t fine_size)
{
    return (Range){2 * first, first + 2 < coarse_size ? 2 * first + 4 : fine_size};
}

static void pick_for_group(const Step *step, uint32_t left, uint32_t top)
{
    const Image *fine = &step->fine, *coarse = &step->coarse;
    const Range columns = covered(left, coarse->width, fine->width),
                rows = covered(top, coarse->height, fine->height);
    const uint32_t across = left + 1 < coarse->width ? 2 : 1,
                   texels = across * (top + 1 < coarse->height ? 2 : 1);
    if (is_uniform(fine, columns, rows)) {
        for (uint32_t i = 0; i < texels; i++)
            *alpha_at(coarse, left + i % across, top + i / across) =
                *alpha_at(fine, columns.first, rows.first);
        return;
    }
    Random random = {(uint64_t)coarse->width << 40 | (uint64_t)top << 20 | left};
    uint32_t values[MOST_COVERED] = {0}, count = 0, sums[4] = {0};
    for (uint32_t y = rows.first; y < rows.end; y++)
        for (uint32_t x = columns.first; x < columns.end; x++) {
            const uint32_t alpha = *alpha_at(fine, x, y);
            insert_sorted(values, count++,
                          step->interpolates ? alpha_within(fine, x, y, random_bits(&random))
                                             : alpha);
            sums[MIN(y / 2 - top, texels / across - 1) * across + MIN(x / 2 - left, across - 1)] +=
                alpha;
        }
    uint32_t order[4] = {0}; // the sum, then noise to break ties, then the texel's number
    for (uint32_t i = 0; i < texels; i++)
        insert_sorted(order, i, sums[i] << 16 | random_below(&random, 1 << 14) << 2 | i);
    // Roberts's R2 sequence: the starts of nearby groups are spread evenly, so their errors cancel.
    const uint32_t fraction = (left / 2 + coarse->width) * 0xc13fa9a9 + top / 2 * 0x91e10da5;
    const uint32_t start = (fraction >> 16) * count >> 16;
    for (uint32_t rank = 0; rank < texels; rank++) {
        const uint32_t i = order[rank] % 4;
        *alpha_at(coarse, left + i % across, top + i / across) =
            (uint8_t)values[(rank * count + start) / texels];
    }
}

static void pick_for_band(void *context, uint32_t band)
{
    const Step step = *(const Step *)context; // a copy that the bytes written cannot alias
    for (uint32_t y = band * BAND_ROWS; y < MIN((band + 1) * BAND_ROWS, step.coarse.height); y += 2)
        for (uint32_t x = 0; x < step.coarse.width; x += 2)
            pick_for_group(&step, x, y);
}

void keep_coverage(const Image *image, bool nearest)
{
    for (uint32_t level = 1; level <= MIN(image->mipmaps, COVERAGE_MIPMAPS); level++) {
        Step step = {image_level(image, level - 1), image_level(image, level),
                     level == 1 && !nearest};
        parallel_for((step.coarse.height - 1) / BAND_ROWS + 1, pick_for_band, &step);
    }
}
