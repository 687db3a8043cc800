// Basis Universal's UASTC, from the Khronos Data Format Specification's chapter "Universal ASTC
// Compressed Texture Images". A block has a pair of endpoints for each of up to three subsets of
// its pixels, and a weight for each pixel that mixes them.
#include "app/scene/read/texture_files/uastc.h"

#include "base/memory.h"
#include "lib/scene/blocks/block_bits.h"

typedef struct {
    uint32_t subsets, number_bits, count;
    uint32_t patterns[30]; // 2 bits a pixel
} Partitions;

static const Partitions TWO = {
    2, 5, 30, {0x50505050, 0x40404040, 0x01010101, 0x54505040, 0x05151555, 0x55545450,
               0x00010515, 0x01051555, 0x50400000, 0x00000105, 0x55544000, 0x01155555,
               0x00000115, 0x00005555, 0x55555500, 0x00555555, 0x55551501, 0x40545555,
               0x00405054, 0x00004050, 0x15050100, 0x50545555, 0x15050501, 0x00404050,
               0x50545455, 0x14141414, 0x55000055, 0x11111111, 0x00550055, 0x05145041}};
static const Partitions THREE = {3,
                                 4,
                                 11,
                                 {0xa5a50000, 0xaa005555, 0xaa000055, 0x0000aa55, 0x25252525,
                                  0x94949494, 0x58585858, 0x56560202, 0x92929292, 0x55aa0055,
                                  0xa05050a0}};
static const Partitions OTHER_TWO = {2,
                                     5,
                                     19,
                                     {0x00005500, 0x10101010, 0x00010505, 0x50504000, 0x55005555,
                                      0x04040404, 0x55555040, 0x50505054, 0x05500005, 0x00005454,
                                      0x15150000, 0x05000005, 0x00005054, 0x55554000, 0x14555555,
                                      0x01050505, 0x01015555, 0x01051450, 0x00005455}};

typedef struct {
    uint8_t code, code_bits;
    uint8_t hint_bits; // they only help to convert the block to other formats
    uint8_t channels;  // grey and alpha, RGB, or RGBA
    uint8_t endpoint_bits;
    uint8_t base; // 3 or 5 if an endpoint also has a digit in that base, a trit or a quint
    uint8_t weight_bits;
    uint8_t planes; // with 2, one channel has weights of its own
    const Partitions *partitions;
} Mode;

// Modes 0 to 18, without mode 8, which is one solid colour.
// clang-format off
static const Mode MODES[] = {
    {0x01, 4, 15, 3, 6, 3, 4, 1, NULL},
    {0x35, 6, 15, 3, 8, 1, 2, 1, NULL},
    {0x1d, 5, 15, 3, 4, 1, 3, 1, &TWO},
    {0x03, 5, 15, 3, 2, 3, 2, 1, &THREE},
    {0x13, 5, 15, 3, 3, 5, 2, 1, &TWO},
    {0x0b, 5, 15, 3, 8, 1, 3, 1, NULL},
    {0x1b, 5, 15, 3, 5, 5, 2, 2, NULL},
    {0x07, 5, 15, 3, 3, 5, 2, 1, &OTHER_TWO},
    {0x0f, 5, 23, 4, 4, 1, 2, 1, &TWO},
    {0x02, 3, 17, 4, 4, 3, 4, 1, NULL},
    {0x00, 2, 17, 4, 4, 3, 2, 2, NULL},
    {0x06, 3, 17, 4, 6, 3, 3, 1, NULL},
    {0x1f, 5, 23, 4, 8, 1, 1, 2, NULL},
    {0x0d, 5, 23, 4, 8, 1, 2, 1, NULL},
    {0x05, 7, 23, 2, 8, 1, 4, 1, NULL},
    {0x15, 6, 23, 2, 8, 1, 2, 1, &TWO},
    {0x25, 6, 23, 2, 8, 1, 2, 2, NULL},
    {0x09, 4, 15, 3, 5, 1, 5, 1, NULL},
};
// clang-format on

enum { SOLID_CODE = 0x17, SOLID_CODE_BITS = 5, MOST_VALUES = 18 };

static Tile solid(uint32_t rgba)
{
    Tile tile;
    for (int i = 0; i < 16; i++)
        memcpy(tile.pixels[i], &rgba, 4);
    return tile;
}

static const Mode *find_mode(uint8_t first_byte)
{
    for (const Mode *mode = MODES; mode < MODES + LENGTH(MODES); mode++)
        if ((first_byte & ((1 << mode->code_bits) - 1)) == mode->code)
            return mode;
    return NULL;
}

// ASTC's "Endpoint Unquantization". The lowest bit mirrors the value, the other bits are spread
// over nine, and the digit adds a step between those.
static uint32_t unquantized(const Mode *mode, uint32_t digit, uint32_t bits)
{
    const uint32_t count = mode->endpoint_bits, upper = bits >> 1;
    if (mode->base == 1)
        return repeat_bits(bits, count, 8);
    static const uint8_t trit_steps[] = {[2] = 93, [4] = 22, [6] = 5},
                         quint_steps[] = {[3] = 26, [5] = 6};
    const uint32_t spread = count == 2   ? upper * 0x116
                            : count == 3 ? upper << 7 | upper << 1 | upper >> 1
                            : count == 4 ? upper << 6 | upper
                                         : upper << (10 - count) | upper >> (count - 2);
    const uint32_t step = (mode->base == 3 ? trit_steps : quint_steps)[count];
    const uint32_t mirror = bits & 1 ? 0x1ff : 0;
    return (mirror & 0x80) | ((digit * step + spread) ^ mirror) >> 2;
}

// All the digits come first, five trits or three quints to a number.
static void take_values(BlockBits *bits, const Mode *mode, uint32_t count,
                        uint32_t values[MOST_VALUES])
{
    static const uint8_t bits_of_trits[] = {0, 2, 4, 5, 7, 8};
    const uint32_t group = mode->base == 3 ? 5 : 3;
    uint32_t packed = 0;
    for (uint32_t i = 0; mode->base > 1 && i < count; i++) {
        if (i % group == 0)
            packed = take_bits(bits, mode->base == 3 ? bits_of_trits[MIN(count - i, group)] : 7);
        values[i] = packed % mode->base;
        packed /= mode->base;
    }
    for (uint32_t i = 0; i < count; i++)
        values[i] = unquantized(mode, values[i], take_bits(bits, mode->endpoint_bits));
}

// In 16 bits, by subset, channel and end.
static void take_endpoints(BlockBits *bits, const Mode *mode, bool srgb, uint32_t ends[3][4][2])
{
    const uint32_t subsets = mode->partitions ? mode->partitions->subsets : 1;
    uint32_t values[MOST_VALUES] = {0};
    take_values(bits, mode, 2 * subsets * mode->channels, values);
    for (uint32_t subset = 0; subset < subsets; subset++)
        for (uint32_t channel = 0; channel < 4; channel++) {
            const uint32_t stored = mode->channels == 2 ? channel / 3 : channel;
            for (uint32_t end = 0; end < 2; end++) {
                const uint32_t value = stored < mode->channels
                                           ? values[2 * (subset * mode->channels + stored) + end]
                                           : 255;
                ends[subset][channel][end] = value << 8 | (srgb ? 0x80 : value);
            }
        }
}

// From 0 to 64. The first pixel of each subset is stored without its top bit, a zero.
static uint32_t take_weight(BlockBits *bits, const Mode *mode, bool is_first)
{
    const uint32_t weight =
        repeat_bits(take_bits(bits, mode->weight_bits - is_first), mode->weight_bits, 6);
    return weight + (weight > 32);
}

Tile decode_uastc(const uint8_t *block, bool srgb)
{
    const uint32_t magenta = 0xffff00ff;
    BlockBits bits = block_bits(block);
    if (block[0] % (1 << SOLID_CODE_BITS) == SOLID_CODE)
        return solid((uint32_t)(bits.low >> SOLID_CODE_BITS));
    const Mode *mode = find_mode(block[0]);
    if (!mode)
        return solid(magenta);
    take_bits(&bits, mode->code_bits + mode->hint_bits);

    uint32_t pattern = 0;
    if (mode->partitions) {
        const uint32_t number = take_bits(&bits, mode->partitions->number_bits);
        if (number >= mode->partitions->count)
            return solid(magenta);
        pattern = mode->partitions->patterns[number];
    }
    const uint32_t second_plane = mode->planes == 2 && mode->channels > 2 ? take_bits(&bits, 2) : 3;
    uint32_t ends[3][4][2] = {0};
    take_endpoints(&bits, mode, srgb, ends);

    Tile tile;
    bool seen[3] = {0};
    for (int i = 0; i < 16; i++) {
        const uint32_t subset = pattern >> 2 * i & 3;
        const uint32_t first = take_weight(&bits, mode, !seen[subset]);
        const uint32_t second = mode->planes == 2 ? take_weight(&bits, mode, !seen[subset]) : first;
        seen[subset] = true;
        for (uint32_t channel = 0; channel < 4; channel++) {
            const uint32_t weight = channel == second_plane ? second : first;
            const uint32_t *pair = ends[subset][channel];
            tile.pixels[i][channel] =
                (uint8_t)((pair[0] * (64 - weight) + pair[1] * weight + 32) >> 14);
        }
    }
    return tile;
}
