#include "support/texture_files.h"

#include <string.h>
#include <zstd.h>

#include "base/memory.h"

// stb_image_write has it, but its header does not say so.
unsigned char *stbi_zlib_compress(unsigned char *data, int size, int *packed_size, int quality);

void write_bits(BitWriter *writer, uint64_t value, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++, writer->count++) {
        if (writer->count % 8 == 0)
            arrput(writer->bytes, 0);
        arrlast(writer->bytes) |= (uint8_t)((value >> i & 1) << writer->count % 8);
    }
}

uint8_t *random_bytes(Random *random, size_t size)
{
    uint8_t *bytes = NULL;
    while (size-- > 0)
        arrput(bytes, (uint8_t)random_bits(random));
    return bytes;
}

static void append(uint8_t **file, const void *bytes, size_t size)
{
    if (size > 0)
        memcpy(arraddnptr(*file, size), bytes, size);
}

#define append_words(file, ...)                                                                    \
    append(file, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}))

uint8_t *copied_bytes(const void *bytes, size_t size)
{
    uint8_t *copy = NULL;
    append(&copy, bytes, size);
    return copy;
}

static void append_packed(uint8_t **file, uint8_t *level, uint32_t scheme)
{
    const size_t size = arrlenu(level), bound = ZSTD_compressBound(size);
    int zlib_size = 0;
    uint8_t *packed = scheme == SCHEME_ZLIB ? stbi_zlib_compress(level, (int)size, &zlib_size, 5)
                                            : allocate(bound, 1);
    if (scheme == SCHEME_ZLIB)
        append(file, packed, (size_t)zlib_size);
    else if (scheme == SCHEME_ZSTD)
        append(file, packed, ZSTD_compress(packed, bound, level, size, 1));
    else
        append(file, level, size);
    free(packed);
}

// Notes in the header's field where the bytes from `start` to the end are.
static void note_part(uint8_t *file, size_t field, size_t width, uint64_t start)
{
    const uint64_t size = arrlenu(file) - start, offset = size ? start : 0;
    memcpy(file + field, &offset, width);
    memcpy(file + field + width, &size, width);
}

uint8_t *ktx2_build(Ktx2 ktx2)
{
    uint32_t levels = 0;
    while (levels < LENGTH(ktx2.levels) && ktx2.levels[levels])
        levels++;
    uint8_t *file = copied_bytes("\xabKTX 20\xbb\r\n\x1a\n", 12);
    append_words(&file, ktx2.format, 1, ktx2.width, ktx2.height, 0, 0, 1, levels, ktx2.scheme);
    append_words(&file, 0, 0, 0, 0, 0, 0, 0, 0);
    for (uint32_t i = 0; i < levels; i++)
        append_words(&file, 0, 0, 0, 0,
                     ktx2.scheme == SCHEME_BASIS_LZ ? 0 : count_of(ktx2.levels[i]), 0);

    size_t start = arrlenu(file);
    const uint32_t samples = ktx2.channels[1] ? 2 : 1, transfer = ktx2.srgb ? 2 : 1;
    append_words(&file, 28 + 16 * samples, 0, (24 + 16 * samples) << 16 | 2,
                 (uint32_t)ktx2.premultiplied << 24 | transfer << 16 | 1 << 8 | ktx2.model, 0x303,
                 0, 0);
    for (uint32_t i = 0; i < samples; i++)
        append_words(&file, (uint32_t)ktx2.channels[i] << 24, 0, 0, UINT32_MAX);
    note_part(file, 48, 4, start);

    start = arrlenu(file);
    if (ktx2.swizzle) {
        append(&file, "\5\0\0\0A\0bc\0\0\0\0\20\0\0\0KTXswizzle", 27); // after a padded pair
        append(&file, ktx2.swizzle, 5);
    }
    note_part(file, 56, 4, start);

    start = arrlenu(file);
    append(&file, ktx2.codebooks, arrlenu(ktx2.codebooks));
    note_part(file, 64, 8, start);
    arrfree(ktx2.codebooks);
    while (levels-- > 0) {
        start = arrlenu(file);
        append_packed(&file, ktx2.levels[levels], ktx2.scheme);
        note_part(file, 80 + 24 * (size_t)levels, 8, start);
        arrfree(ktx2.levels[levels]);
    }
    return file;
}

uint8_t *dds_build(Dds dds)
{
    uint8_t *file = copied_bytes("DDS ", 4);
    append_words(&file, 124, 0x21007, dds.height, dds.width, 0, 0, dds.levels);
    append_words(&file, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, dds.four_cc ? 4 : dds.flags);
    append(&file, dds.four_cc ? dds.four_cc : "\0\0\0", 4);
    append_words(&file, dds.pixel_bits);
    append(&file, dds.masks, sizeof dds.masks);
    append_words(&file, 0x1000, 0, 0, 0, 0);
    if (dds.dxgi_format)
        append_words(&file, dds.dxgi_format, 3, 0, 1, 0);
    append(&file, dds.data, arrlenu(dds.data));
    arrfree(dds.data);
    return file;
}

uint8_t **sample_texture_files(void)
{
    Random random = {1};
    uint8_t **files = NULL, *pixels = NULL;
    for (int alpha = 0; alpha < 2; alpha++)
        arrput(files, ktx2_build(random_etc1s(&random, 18, 13, 3, alpha, &pixels)));
    arrfree(pixels);
    for (uint32_t scheme = 0; scheme <= SCHEME_ZLIB; scheme += scheme ? 1 : 2) {
        Ktx2 uastc = {.width = 9, .height = 7, .model = MODEL_UASTC, .scheme = scheme};
        uastc.levels[0] = random_bytes(&random, 96);
        uastc.levels[1] = random_bytes(&random, 16);
        arrput(files, ktx2_build(uastc));
    }
    arrput(files, ktx2_build((Ktx2){.width = 3,
                                    .height = 2,
                                    .format = 37,
                                    .premultiplied = true,
                                    .swizzle = "bgra",
                                    .levels = {random_bytes(&random, 24)}}));
    arrput(files, ktx2_build((Ktx2){.width = 4,
                                    .height = 4,
                                    .format = 145,
                                    .swizzle = "rrr1",
                                    .levels = {random_bytes(&random, 16)}}));
    const uint32_t dxgi_formats[] = {71, 74, 77, 81, 83, 95, 96, 98};
    for (size_t i = 0; i < LENGTH(dxgi_formats); i++)
        arrput(files, dds_build((Dds){8, 5, 2, "DX10", dxgi_formats[i],
                                      .data = random_bytes(&random, 80)}));
    arrput(files, dds_build((Dds){4, 4, 0, "DXT4", .data = random_bytes(&random, 16)}));
    arrput(files, dds_build((Dds){3, 3, .flags = 0x41, .pixel_bits = 16,
                                  .masks = {0xf00, 0xf0, 0xf, 0xf000},
                                  .data = random_bytes(&random, 18)}));
    return files;
}
