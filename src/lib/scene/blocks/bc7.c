// BC7 has eight modes, which trade subsets, the precision of endpoints and that of indices.
#include "lib/scene/blocks/blocks.h"
#include "lib/scene/blocks/bptc.h"

// But for `subsets`, each is a number of bits.
typedef struct {
    uint8_t subsets, partition, rotation, index_selection;
    uint8_t color, alpha;
    uint8_t endpoint_p, shared_p; // one more low bit for all channels of an endpoint, or of a pair
    uint8_t index, second_index;
} Mode;

static const Mode MODES[8] = {
    {3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, 0, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
};

static void take_endpoints(BlockBits *bits, const Mode *mode, uint32_t ends[6][4])
{
    const int count = 2 * mode->subsets;
    const uint32_t widths[4] = {mode->color, mode->color, mode->color, mode->alpha};
    for (int channel = 0; channel < 4; channel++)
        for (int i = 0; i < count; i++)
            ends[i][channel] = take_bits(bits, widths[channel]);

    const uint32_t p_bits = mode->endpoint_p + mode->shared_p;
    uint32_t p = 0;
    for (int i = 0; i < count; i++) {
        if (mode->endpoint_p || i % 2 == 0)
            p = take_bits(bits, p_bits);
        for (int channel = 0; channel < 4; channel++) {
            const uint32_t value = ends[i][channel] << p_bits | p;
            ends[i][channel] =
                widths[channel] ? repeat_bits(value, widths[channel] + p_bits, 8) : 255;
        }
    }
}

Tile decode_bc7(const uint8_t *block, bool srgb)
{
    (void)srgb;
    Tile tile = {0};
    if (block[0] == 0) // a reserved mode
        return tile;
    BlockBits bits = block_bits(block);
    const Mode *mode = MODES;
    while (take_bits(&bits, 1) == 0)
        mode++;
    const Partition partition = bptc_partition(mode->subsets, take_bits(&bits, mode->partition));
    const uint32_t rotation = take_bits(&bits, mode->rotation);
    const uint32_t color_set = take_bits(&bits, mode->index_selection);
    const uint32_t alpha_set = mode->second_index && !color_set;

    uint32_t ends[6][4] = {0};
    take_endpoints(&bits, mode, ends);
    uint8_t weights[2][16] = {0};
    bptc_take_weights(&bits, mode->index, partition.anchors, weights[0]);
    if (mode->second_index)
        bptc_take_weights(&bits, mode->second_index, partition.anchors, weights[1]);

    uint32_t place[4] = {0, 1, 2, 3}; // a rotation swaps alpha with another channel
    if (rotation) {
        place[rotation - 1] = 3;
        place[3] = rotation - 1;
    }
    for (int i = 0; i < 16; i++) {
        const uint32_t first = 2 * (partition.subsets >> 2 * i & 3);
        for (int channel = 0; channel < 4; channel++) {
            const uint32_t weight = weights[channel == 3 ? alpha_set : color_set][i];
            const uint32_t sum =
                ends[first][channel] * (64 - weight) + ends[first + 1][channel] * weight;
            tile.pixels[i][place[channel]] = (uint8_t)((sum + 32) / 64);
        }
    }
    return tile;
}
