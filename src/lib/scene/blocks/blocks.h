// Decodes images that are stored in blocks of 4x4 pixels. The formats are those of the Khronos Data
// Format Specification, chapters "S3TC", "RGTC" and "BPTC".
#pragma once

#include "lib/scene/image.h"

typedef struct {
    uint8_t pixels[16][4]; // RGBA, row by row
} Tile;

// Every value of a block decodes to something.
typedef Tile BlockDecoder(const uint8_t *block, bool srgb);

BlockDecoder decode_bc1, decode_bc1_opaque, decode_bc2, decode_bc3, decode_bc4, decode_bc5;
BlockDecoder decode_bc6h, decode_bc6h_signed, decode_bc7;

// For any format but IMAGE_RGBA8.
uint32_t block_bytes(ImageFormat format);
BlockDecoder *block_decoder(ImageFormat format);

typedef struct {
    const uint8_t *data; // row by row, enough to cover `into`
    uint32_t block_bytes;
    BlockDecoder *decode;
    bool srgb;
    Image into; // RGBA8
} Blocks;

void decode_blocks(Blocks *blocks); // on all cores

// Puts a tile where block (x, y) lies, without the pixels that are past the image's edge.
void store_tile(const Image *image, uint32_t x, uint32_t y, const Tile *tile);
