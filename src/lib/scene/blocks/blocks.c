#include "lib/scene/blocks/blocks.h"

#include <string.h>

#include "base/memory.h"
#include "base/parallel.h"

enum { BAND_ROWS = 64 }; // of blocks, for one core at a time

static const struct {
    uint32_t bytes;
    BlockDecoder *decode;
} FORMATS[IMAGE_FORMATS] = {
    [IMAGE_BC1] = {8, decode_bc1},    [IMAGE_BC1_OPAQUE] = {8, decode_bc1_opaque},
    [IMAGE_BC2] = {16, decode_bc2},   [IMAGE_BC3] = {16, decode_bc3},
    [IMAGE_BC4] = {8, decode_bc4},    [IMAGE_BC5] = {16, decode_bc5},
    [IMAGE_BC6H] = {16, decode_bc6h}, [IMAGE_BC6H_SIGNED] = {16, decode_bc6h_signed},
    [IMAGE_BC7] = {16, decode_bc7},
};

uint32_t block_bytes(ImageFormat format)
{
    return FORMATS[format].bytes;
}

BlockDecoder *block_decoder(ImageFormat format)
{
    return FORMATS[format].decode;
}

void store_tile(const Image *image, uint32_t x, uint32_t y, const Tile *tile)
{
    const size_t columns = MIN(image->width - 4 * x, 4), rows = MIN(image->height - 4 * y, 4);
    for (size_t row = 0; row < rows; row++) {
        uint8_t *to = image->pixels + 4 * ((4 * (size_t)y + row) * image->width + 4 * (size_t)x);
        if (columns == 4) // a constant size is copied without a call
            memcpy(to, tile->pixels + 4 * row, 16);
        else
            memcpy(to, tile->pixels + 4 * row, 4 * columns);
    }
}

static void decode_band(void *context, uint32_t band)
{
    const Blocks *blocks = context;
    const uint32_t across = (blocks->into.width + 3) / 4, down = (blocks->into.height + 3) / 4;
    for (uint32_t y = band * BAND_ROWS; y < MIN((band + 1) * BAND_ROWS, down); y++)
        for (uint32_t x = 0; x < across; x++) {
            const uint8_t *block = blocks->data + ((size_t)y * across + x) * blocks->block_bytes;
            const Tile tile = blocks->decode(block, blocks->srgb);
            store_tile(&blocks->into, x, y, &tile);
        }
}

void decode_blocks(Blocks *blocks)
{
    parallel_for((blocks->into.height - 1) / (4 * BAND_ROWS) + 1, decode_band, blocks);
}
