// BC6H interpolates the bits of half floats, between endpoints whose bits each mode scatters
// differently over the block.
#include "base/maths.h"
#include "base/memory.h"
#include "lib/scene/blocks/blocks.h"
#include "lib/scene/blocks/bptc.h"

enum { R0, G0, B0, R1, G1, B1, R2, G2, B2, R3, G3, B3, VALUE_COUNT }; // of the four endpoints

typedef struct {
    uint8_t subsets; // 0 for a reserved mode
    uint8_t endpoint_bits;
    uint8_t delta_bits[3]; // if the other endpoints are stored as differences from the first
    struct {
        uint8_t value, lowest_bit, count;
    } fields[24];
} Mode;

// clang-format off
static const Mode MODES[32] = {
    [0] = {2, 10, {5, 5, 5}, {
        {G2, 4, 1}, {B2, 4, 1}, {B3, 4, 1}, {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 5},
        {G3, 4, 1}, {G2, 0, 4}, {G1, 0, 5}, {B3, 0, 1}, {G3, 0, 4}, {B1, 0, 5}, {B3, 1, 1},
        {B2, 0, 4}, {R2, 0, 5}, {B3, 2, 1}, {R3, 0, 5}, {B3, 3, 1}}},
    [1] = {2, 7, {6, 6, 6}, {
        {G2, 5, 1}, {G3, 4, 1}, {G3, 5, 1}, {R0, 0, 7}, {B3, 0, 1}, {B3, 1, 1}, {B2, 4, 1},
        {G0, 0, 7}, {B2, 5, 1}, {B3, 2, 1}, {G2, 4, 1}, {B0, 0, 7}, {B3, 3, 1}, {B3, 5, 1},
        {B3, 4, 1}, {R1, 0, 6}, {G2, 0, 4}, {G1, 0, 6}, {G3, 0, 4}, {B1, 0, 6}, {B2, 0, 4},
        {R2, 0, 6}, {R3, 0, 6}}},
    [2] = {2, 11, {5, 4, 4}, {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 5}, {R0, 10, 1}, {G2, 0, 4}, {G1, 0, 4},
        {G0, 10, 1}, {B3, 0, 1}, {G3, 0, 4}, {B1, 0, 4}, {B0, 10, 1}, {B3, 1, 1}, {B2, 0, 4},
        {R2, 0, 5}, {B3, 2, 1}, {R3, 0, 5}, {B3, 3, 1}}},
    [6] = {2, 11, {4, 5, 4}, {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 4}, {R0, 10, 1}, {G3, 4, 1}, {G2, 0, 4},
        {G1, 0, 5}, {G0, 10, 1}, {G3, 0, 4}, {B1, 0, 4}, {B0, 10, 1}, {B3, 1, 1}, {B2, 0, 4},
        {R2, 0, 4}, {B3, 0, 1}, {B3, 2, 1}, {R3, 0, 4}, {G2, 4, 1}, {B3, 3, 1}}},
    [10] = {2, 11, {4, 4, 5}, {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 4}, {R0, 10, 1}, {B2, 4, 1}, {G2, 0, 4},
        {G1, 0, 4}, {G0, 10, 1}, {B3, 0, 1}, {G3, 0, 4}, {B1, 0, 5}, {B0, 10, 1}, {B2, 0, 4},
        {R2, 0, 4}, {B3, 1, 1}, {B3, 2, 1}, {R3, 0, 4}, {B3, 4, 1}, {B3, 3, 1}}},
    [14] = {2, 9, {5, 5, 5}, {
        {R0, 0, 9}, {B2, 4, 1}, {G0, 0, 9}, {G2, 4, 1}, {B0, 0, 9}, {B3, 4, 1}, {R1, 0, 5},
        {G3, 4, 1}, {G2, 0, 4}, {G1, 0, 5}, {B3, 0, 1}, {G3, 0, 4}, {B1, 0, 5}, {B3, 1, 1},
        {B2, 0, 4}, {R2, 0, 5}, {B3, 2, 1}, {R3, 0, 5}, {B3, 3, 1}}},
    [18] = {2, 8, {6, 5, 5}, {
        {R0, 0, 8}, {G3, 4, 1}, {B2, 4, 1}, {G0, 0, 8}, {B3, 2, 1}, {G2, 4, 1}, {B0, 0, 8},
        {B3, 3, 1}, {B3, 4, 1}, {R1, 0, 6}, {G2, 0, 4}, {G1, 0, 5}, {B3, 0, 1}, {G3, 0, 4},
        {B1, 0, 5}, {B3, 1, 1}, {B2, 0, 4}, {R2, 0, 6}, {R3, 0, 6}}},
    [22] = {2, 8, {5, 6, 5}, {
        {R0, 0, 8}, {B3, 0, 1}, {B2, 4, 1}, {G0, 0, 8}, {G2, 5, 1}, {G2, 4, 1}, {B0, 0, 8},
        {G3, 5, 1}, {B3, 4, 1}, {R1, 0, 5}, {G3, 4, 1}, {G2, 0, 4}, {G1, 0, 6}, {G3, 0, 4},
        {B1, 0, 5}, {B3, 1, 1}, {B2, 0, 4}, {R2, 0, 5}, {B3, 2, 1}, {R3, 0, 5}, {B3, 3, 1}}},
    [26] = {2, 8, {5, 5, 6}, {
        {R0, 0, 8}, {B3, 1, 1}, {B2, 4, 1}, {G0, 0, 8}, {B2, 5, 1}, {G2, 4, 1}, {B0, 0, 8},
        {B3, 5, 1}, {B3, 4, 1}, {R1, 0, 5}, {G3, 4, 1}, {G2, 0, 4}, {G1, 0, 5}, {B3, 0, 1},
        {G3, 0, 4}, {B1, 0, 6}, {B2, 0, 4}, {R2, 0, 5}, {B3, 2, 1}, {R3, 0, 5}, {B3, 3, 1}}},
    [30] = {2, 6, {0}, {
        {R0, 0, 6}, {G3, 4, 1}, {B3, 0, 1}, {B3, 1, 1}, {B2, 4, 1}, {G0, 0, 6}, {G2, 5, 1},
        {B2, 5, 1}, {B3, 2, 1}, {G2, 4, 1}, {B0, 0, 6}, {G3, 5, 1}, {B3, 3, 1}, {B3, 5, 1},
        {B3, 4, 1}, {R1, 0, 6}, {G2, 0, 4}, {G1, 0, 6}, {G3, 0, 4}, {B1, 0, 6}, {B2, 0, 4},
        {R2, 0, 6}, {R3, 0, 6}}},
    [3] = {1, 10, {0}, {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 10}, {G1, 0, 10}, {B1, 0, 10}}},
    [7] = {1, 11, {9, 9, 9}, {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 9}, {R0, 10, 1}, {G1, 0, 9}, {G0, 10, 1},
        {B1, 0, 9}, {B0, 10, 1}}},
    [11] = {1, 12, {8, 8, 8}, {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 8}, {R0, 11, 1}, {R0, 10, 1}, {G1, 0, 8},
        {G0, 11, 1}, {G0, 10, 1}, {B1, 0, 8}, {B0, 11, 1}, {B0, 10, 1}}},
    [15] = {1, 16, {4, 4, 4}, {
        {R0, 0, 10}, {G0, 0, 10}, {B0, 0, 10}, {R1, 0, 4}, {R0, 15, 1}, {R0, 14, 1}, {R0, 13, 1},
        {R0, 12, 1}, {R0, 11, 1}, {R0, 10, 1}, {G1, 0, 4}, {G0, 15, 1}, {G0, 14, 1}, {G0, 13, 1},
        {G0, 12, 1}, {G0, 11, 1}, {G0, 10, 1}, {B1, 0, 4}, {B0, 15, 1}, {B0, 14, 1}, {B0, 13, 1},
        {B0, 12, 1}, {B0, 11, 1}, {B0, 10, 1}}},
};
// clang-format on

static int32_t sign_extended(int32_t value, uint32_t bits)
{
    return (value ^ 1 << (bits - 1)) - (1 << (bits - 1));
}

// Spreads an endpoint of `bits` bits over 16 bits, or over 15 and a sign.
static int32_t unquantized(int32_t value, uint32_t bits, bool is_signed)
{
    if (is_signed)
        value = sign_extended(value, bits);
    if (bits == 16 || value == 0)
        return value;
    const uint32_t from = bits - is_signed, to = 16u - is_signed;
    const int32_t size = abs(value);
    const int32_t spread =
        size >= (1 << from) - 1 ? (1 << to) - 1 : ((size << to) + (1 << (to - 1))) >> from;
    return value < 0 ? -spread : spread;
}

static void take_endpoints(BlockBits *bits, const Mode *mode, bool is_signed,
                           int32_t values[VALUE_COUNT])
{
    for (size_t i = 0; i < LENGTH(mode->fields); i++)
        values[mode->fields[i].value] |= (int32_t)take_bits(bits, mode->fields[i].count)
                                         << mode->fields[i].lowest_bit;
    for (int i = R1; mode->delta_bits[0] && i < VALUE_COUNT; i++)
        values[i] = (values[i % 3] + sign_extended(values[i], mode->delta_bits[i % 3])) &
                    ((1 << mode->endpoint_bits) - 1);
    for (int i = 0; i < VALUE_COUNT; i++)
        values[i] = unquantized(values[i], mode->endpoint_bits, is_signed);
}

static uint8_t byte_of_half(int32_t half, bool srgb)
{
    const int32_t exponent = half >> 10, fraction = half & 1023;
    const float value =
        exponent ? ldexpf((float)(1024 + fraction), exponent - 25) : ldexpf((float)fraction, -24);
    const float encoded = srgb ? srgb_from_linear(value) : value;
    return (uint8_t)(255 * MIN(encoded, 1) + 0.5f);
}

static Tile decode(const uint8_t *block, bool is_signed, bool srgb)
{
    Tile tile = {0};
    for (int i = 0; i < 16; i++)
        tile.pixels[i][3] = 255;
    BlockBits bits = block_bits(block);
    const Mode *mode = &MODES[take_bits(&bits, block[0] & 2 ? 5 : 2)];
    if (mode->subsets == 0)
        return tile;

    int32_t values[VALUE_COUNT] = {0};
    take_endpoints(&bits, mode, is_signed, values);
    const Partition partition =
        bptc_partition(mode->subsets, take_bits(&bits, mode->subsets == 2 ? 5 : 0));
    uint8_t weights[16];
    bptc_take_weights(&bits, mode->subsets == 2 ? 3 : 4, partition.anchors, weights);
    for (int i = 0; i < 16; i++) {
        const int32_t *ends = &values[partition.subsets >> 2 * i & 1 ? R2 : R0];
        for (int channel = 0; channel < 3; channel++) {
            const int32_t sum = ends[channel] * (64 - weights[i]) + ends[3 + channel] * weights[i];
            const int32_t half = (MAX(sum, 0) + 32) / 64 * 31 >> (is_signed ? 5 : 6);
            tile.pixels[i][channel] = byte_of_half(half, srgb);
        }
    }
    return tile;
}

Tile decode_bc6h(const uint8_t *block, bool srgb)
{
    return decode(block, false, srgb);
}

Tile decode_bc6h_signed(const uint8_t *block, bool srgb)
{
    return decode(block, true, srgb);
}
