// BC1 to BC5 are made of two kinds of half block: one for colour, and one for a single channel.
#include "lib/scene/blocks/block_bits.h"
#include "lib/scene/blocks/blocks.h"

static uint64_t half_block(const uint8_t *bytes)
{
    uint64_t half;
    memcpy(&half, bytes, sizeof half);
    return half;
}

// Two RGB565 endpoints, and an index of 2 bits a pixel. Only BC1 has a mode with three colours
// and transparent black, which the order of the endpoints selects.
static Tile decode_colors(uint64_t half, bool is_bc1)
{
    const uint32_t ends[2] = {half & 0xffff, half >> 16 & 0xffff};
    const bool four_colors = !is_bc1 || ends[0] > ends[1];
    uint8_t palette[4][4] = {{[3] = 255}, {[3] = 255}, {[3] = 255}, {[3] = four_colors ? 255 : 0}};
    for (int channel = 0; channel < 3; channel++) {
        const uint32_t shift = (uint32_t[]){11, 5, 0}[channel], width = channel == 1 ? 6 : 5;
        const uint32_t a = repeat_bits(ends[0] >> shift & ((1u << width) - 1), width, 8);
        const uint32_t b = repeat_bits(ends[1] >> shift & ((1u << width) - 1), width, 8);
        palette[0][channel] = (uint8_t)a;
        palette[1][channel] = (uint8_t)b;
        palette[2][channel] = (uint8_t)(four_colors ? (2 * a + b + 1) / 3 : (a + b + 1) / 2);
        palette[3][channel] = (uint8_t)(four_colors ? (a + 2 * b + 1) / 3 : 0);
    }
    Tile tile;
    for (int i = 0; i < 16; i++)
        memcpy(tile.pixels[i], palette[half >> (32 + 2 * i) & 3], 4);
    return tile;
}

// Two 8-bit endpoints, and an index of 3 bits a pixel. The order of the endpoints selects six
// values between them, or four and the two extremes.
static void decode_channel(uint64_t half, Tile *tile, int channel)
{
    const uint32_t a = half & 255, b = half >> 8 & 255, steps = a > b ? 7 : 5;
    uint8_t palette[8] = {(uint8_t)a, (uint8_t)b, [6] = 0, [7] = 255};
    for (uint32_t step = 1; step < steps; step++)
        palette[step + 1] = (uint8_t)(((steps - step) * a + step * b + steps / 2) / steps);
    for (int i = 0; i < 16; i++)
        tile->pixels[i][channel] = palette[half >> (16 + 3 * i) & 7];
}

Tile decode_bc1(const uint8_t *block, bool srgb)
{
    (void)srgb;
    return decode_colors(half_block(block), true);
}

Tile decode_bc1_opaque(const uint8_t *block, bool srgb)
{
    Tile tile = decode_bc1(block, srgb);
    for (int i = 0; i < 16; i++)
        tile.pixels[i][3] = 255;
    return tile;
}

Tile decode_bc2(const uint8_t *block, bool srgb)
{
    (void)srgb;
    Tile tile = decode_colors(half_block(block + 8), false);
    for (int i = 0; i < 16; i++)
        tile.pixels[i][3] = (uint8_t)((half_block(block) >> 4 * i & 15) * 17);
    return tile;
}

Tile decode_bc3(const uint8_t *block, bool srgb)
{
    (void)srgb;
    Tile tile = decode_colors(half_block(block + 8), false);
    decode_channel(half_block(block), &tile, 3);
    return tile;
}

Tile decode_bc4(const uint8_t *block, bool srgb)
{
    (void)srgb;
    Tile tile;
    decode_channel(half_block(block), &tile, 0);
    for (int i = 0; i < 16; i++) {
        tile.pixels[i][1] = tile.pixels[i][2] = tile.pixels[i][0];
        tile.pixels[i][3] = 255;
    }
    return tile;
}

Tile decode_bc5(const uint8_t *block, bool srgb)
{
    (void)srgb;
    Tile tile = {0};
    decode_channel(half_block(block), &tile, 0);
    decode_channel(half_block(block + 8), &tile, 1);
    for (int i = 0; i < 16; i++)
        tile.pixels[i][3] = 255;
    return tile;
}
