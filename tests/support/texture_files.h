// Builds KTX2 and DDS files. Files and levels are stb_ds arrays.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/random.h"

typedef struct {
    uint8_t *bytes;
    size_t count;
} BitWriter;

void write_bits(BitWriter *writer, uint64_t value, uint32_t count); // the lowest first

uint8_t *random_bytes(Random *random, size_t size);
uint8_t *copied_bytes(const void *bytes, size_t size);

enum { MODEL_ETC1S = 163, MODEL_UASTC = 166 };
enum { SCHEME_BASIS_LZ = 1, SCHEME_ZSTD, SCHEME_ZLIB };

typedef struct {
    uint32_t width, height, format, model, scheme;
    uint8_t channels[2]; // of the descriptor's samples; there is a second unless it is 0
    bool srgb, premultiplied;
    const char *swizzle;
    uint8_t *codebooks;
    uint8_t *levels[8]; // not yet packed by zstd or zlib
} Ktx2;

uint8_t *ktx2_build(Ktx2 ktx2); // frees its codebooks and levels

// Random ETC1S that uses every kind of symbol. `pixels` gets what its levels must decode to.
Ktx2 random_etc1s(Random *random, uint32_t width, uint32_t height, uint32_t levels, bool alpha,
                  uint8_t **pixels);

typedef struct {
    uint32_t width, height, levels;
    const char *four_cc;
    uint32_t dxgi_format;                 // after "DX10"
    uint32_t flags, pixel_bits, masks[4]; // without a four_cc
    uint8_t *data;
} Dds;

uint8_t *dds_build(Dds dds); // frees its data

// A valid file of each kind, for the fuzzer and for tests of damage.
uint8_t **sample_texture_files(void);
