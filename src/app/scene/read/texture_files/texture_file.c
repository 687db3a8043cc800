#include "app/scene/read/texture_files/texture_file.h"

#include <stb/stb_image.h>
#include <zstd.h>

#include "app/scene/read/limits.h"
#include "app/scene/read/texture_files/etc1s.h"
#include "app/scene/read/texture_files/uastc.h"
#include "base/memory.h"

bool texture_file_check_size(const TextureFile *file, Error *error)
{
    return (MIN(file->width, file->height) > 0 &&
            MAX(file->width, file->height) <= LIMIT_IMAGE_SIDE) ||
           failure(error, "its header gives it %ux%u pixels", file->width, file->height);
}

static Image image_without_pixels(const TextureFile *file)
{
    return (Image){.width = file->width,
                   .height = file->height,
                   .format = file->encoding.format,
                   .mipmaps = file->level_count - 1};
}

size_t texture_file_level_bytes(const TextureFile *file, uint32_t level)
{
    const size_t width = MAX(file->width >> level, 1), height = MAX(file->height >> level, 1);
    const Encoding *encoding = &file->encoding;
    if (encoding->coding == CODING_PIXELS)
        return width * height * encoding->pixel_bytes;
    return (width + 3) / 4 * ((height + 3) / 4) *
           (encoding->coding == CODING_UASTC ? UASTC_BLOCK_BYTES : block_bytes(encoding->format));
}

// Whether the swizzle and the alpha mode leave every pixel of the format as it is.
static bool is_ready(const TextureFile *file)
{
    const ImageFormat format = file->encoding.format;
    const bool has_alpha = format == IMAGE_RGBA8 || format == IMAGE_BC1 || format == IMAGE_BC2 ||
                           format == IMAGE_BC3 || format == IMAGE_BC7;
    const char *const same[4] = {"r", format == IMAGE_BC4 ? "gr" : "g",
                                 format == IMAGE_BC4   ? "br"
                                 : format == IMAGE_BC5 ? "b0"
                                                       : "b",
                                 has_alpha ? "a" : "a1"};
    for (int channel = 0; channel < 4; channel++)
        if (!strchr(same[channel], file->swizzle[channel]))
            return false;
    return !(file->premultiplied && has_alpha);
}

size_t texture_file_decoded_bytes(const TextureFile *file)
{
    Image image = image_without_pixels(file);
    if (!is_ready(file))
        image.format = IMAGE_RGBA8;
    const bool is_unpacked_first = file->supercompression >= PACKED_ZSTD;
    return image_bytes(&image) + (is_unpacked_first ? texture_file_level_bytes(file, 0) : 0);
}

// A missing colour channel is 0, and a missing alpha is opaque.
static void decode_pixels(const Encoding *encoding, Span bytes, const Image *into)
{
    uint32_t shifts[4] = {0};
    double scales[4] = {0};
    for (int channel = 0; channel < 4; channel++) {
        const uint64_t mask = encoding->masks[channel];
        if (mask) {
            shifts[channel] = (uint32_t)__builtin_ctzll(mask);
            scales[channel] = 255 / (double)(mask >> shifts[channel]);
        }
    }
    for (size_t i = 0; i < (size_t)into->width * into->height; i++) {
        const uint64_t pixel = span_number(bytes, i * encoding->pixel_bytes, encoding->pixel_bytes);
        uint8_t *to = into->pixels + 4 * i;
        for (int channel = 0; channel < 4; channel++) {
            const uint32_t value =
                (uint32_t)((pixel & encoding->masks[channel]) >> shifts[channel]);
            to[channel] = (uint8_t)(value * scales[channel] + 0.5);
        }
        if (!encoding->masks[3])
            to[3] = 255;
    }
}

// Signed BC4 and BC5 differ from unsigned only in their endpoints, which run from -127 to 127.
// Moving those to 0..255 keeps their order, and so each half block's mode.
static void make_unsigned(uint8_t *blocks, size_t size)
{
    for (size_t half = 0; half < size; half += 8)
        for (size_t i = half; i < half + 2; i++)
            blocks[i] =
                blocks[i] < 128 ? (uint8_t)(blocks[i] + 128) : (uint8_t)MAX(blocks[i] - 129, 0);
}

static bool unpack(Supercompression scheme, Span packed, uint8_t *into, size_t size)
{
    if (scheme == PACKED_ZSTD)
        return ZSTD_decompress(into, size, packed.data, packed.size) == size;
    return size <= INT32_MAX &&
           stbi_zlib_decode_buffer((char *)into, (int)size, (const char *)packed.data,
                                   (int)packed.size) == (int)size;
}

static void decode_level(const TextureFile *file, Span bytes, const Image *into)
{
    const Coding coding = file->encoding.coding;
    if (coding == CODING_PIXELS)
        decode_pixels(&file->encoding, bytes, into);
    else if (coding == CODING_UASTC)
        decode_blocks(&(Blocks){bytes.data, UASTC_BLOCK_BYTES, decode_uastc, file->srgb, *into});
    else
        memcpy(into->pixels, bytes.data, bytes.size);
    if (coding == CODING_SIGNED_BC)
        make_unsigned(into->pixels, bytes.size);
}

// The smallest first, so that damage is found before most of the work is done.
static bool decode_levels(const TextureFile *file, const Image *image, Error *error)
{
    for (uint32_t level = file->level_count; level-- > 0;) {
        const size_t size = texture_file_level_bytes(file, level);
        uint8_t *unpacked = file->supercompression ? reallocate(NULL, size) : NULL;
        const bool ok =
            !unpacked || unpack(file->supercompression, file->levels[level], unpacked, size);
        const Image into = image_level(image, level);
        if (ok)
            decode_level(file, (Span){unpacked ? unpacked : file->levels[level].data, size}, &into);
        free(unpacked);
        if (!ok)
            return failure(error, "level %u is damaged: it does not unpack to %zu bytes", level,
                           size);
    }
    return true;
}

static void rearrange(const TextureFile *file, const Image *image)
{
    static const char sources[] = "rgba01";
    size_t from[4];
    for (int channel = 0; channel < 4; channel++)
        from[channel] = (size_t)(strchr(sources, file->swizzle[channel]) - sources);
    const uint8_t *end = image->pixels + image_bytes(image);
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
        const uint8_t values[] = {pixel[0], pixel[1], pixel[2], pixel[3], 0, 255};
        for (int channel = 0; channel < 4; channel++)
            pixel[channel] = values[from[channel]];
        for (int channel = 0; file->premultiplied && pixel[3] && channel < 3; channel++)
            pixel[channel] = (uint8_t)MIN((pixel[channel] * 255 + pixel[3] / 2) / pixel[3], 255);
    }
}

bool texture_file_decode(const TextureFile *file, Image *image, Error *error)
{
    *image = image_without_pixels(file);
    image->pixels = reallocate(NULL, image_bytes(image));
    if (!(file->encoding.coding == CODING_ETC1S ? etc1s_decode : decode_levels)(file, image,
                                                                                error)) {
        free(image->pixels);
        image->pixels = NULL;
        return false;
    }
    if (is_ready(file))
        return true;
    if (image->format != IMAGE_RGBA8) {
        const Image blocks = *image;
        *image = image_to_rgba(&blocks, file->srgb);
        free(blocks.pixels);
    }
    rearrange(file, image);
    return true;
}
