// Khronos's KTX 2.0: a header, an index of levels, a data format descriptor, pairs of keys and
// values, and then the levels, each of which may be supercompressed.
#include "app/scene/read/texture_files/encodings.h"
#include "base/memory.h"

// Where the fields are in the file.
enum {
    AT_FORMAT = 12,
    AT_WIDTH = 20,
    AT_HEIGHT = 24,
    AT_DEPTH = 28,
    AT_LAYER_COUNT = 32,
    AT_FACE_COUNT = 36,
    AT_LEVEL_COUNT = 40,
    AT_SUPERCOMPRESSION = 44,
    AT_DESCRIPTOR = 48,
    AT_PAIRS = 56,
    AT_CODEBOOKS = 64,
    AT_LEVELS = 80,
    LEVEL_ENTRY_BYTES = 24,
};

// And in the descriptor.
enum { AT_BLOCK_BYTES = 10, AT_MODEL = 12, AT_TRANSFER = 14, AT_FLAGS = 15, AT_SAMPLES = 28 };
enum {
    SAMPLE_BYTES = 16,
    MODEL_ETC1S = 163,
    MODEL_UASTC = 166,
    TRANSFER_SRGB = 2,
    FLAG_PREMULTIPLIED = 1
};
enum { ETC1S_GGG = 4, UASTC_RRRG = 5, UASTC_RG = 6 };

bool is_ktx2(Span bytes)
{
    return bytes.size >= 12 && memcmp(bytes.data, "\xabKTX 20\xbb\r\n\x1a\n", 12) == 0;
}

// Finds the part whose offset and size, `width` bytes each, stand at `at`.
static bool find_part(Span bytes, size_t at, size_t width, Span *part, Error *error)
{
    return (at + 2 * width <= bytes.size &&
            span_part(bytes, span_number(bytes, at, width), span_number(bytes, at + width, width),
                      part)) ||
           failure(error, "the KTX2 file is cut short");
}

static uint32_t channel_of_sample(Span descriptor, size_t sample)
{
    const size_t at = AT_SAMPLES + sample * SAMPLE_BYTES;
    return at < span_number(descriptor, AT_BLOCK_BYTES, 2) ? span_number(descriptor, at + 3, 1) & 15
                                                           : 0;
}

// Basis keeps the first of two channels as grey and the second as alpha. In a colour image that
// is what they mean. Otherwise they are red and green, such as a normal's x and y.
static bool read_basis_encoding(Span descriptor, TextureFile *file, Error *error)
{
    const uint32_t model = (uint32_t)span_number(descriptor, AT_MODEL, 1);
    if (model != MODEL_ETC1S && model != MODEL_UASTC)
        return failure(error, "the KTX2 colour model %u is not supported", model);
    const bool is_etc1s = model == MODEL_ETC1S;
    file->encoding.coding = is_etc1s ? CODING_ETC1S : CODING_UASTC;
    const uint32_t channel = channel_of_sample(descriptor, is_etc1s);
    if (!file->srgb && channel == (is_etc1s ? ETC1S_GGG : UASTC_RRRG))
        memcpy(file->swizzle, "ra01", 4);
    else if (!is_etc1s && channel == UASTC_RG)
        memcpy(file->swizzle, "rg01", 4);
    return true;
}

static bool read_encoding(Span bytes, TextureFile *file, Error *error)
{
    Span descriptor;
    if (!find_part(bytes, AT_DESCRIPTOR, 4, &descriptor, error))
        return false;
    file->srgb = span_number(descriptor, AT_TRANSFER, 1) == TRANSFER_SRGB;
    file->premultiplied = span_number(descriptor, AT_FLAGS, 1) & FLAG_PREMULTIPLIED;

    const uint32_t format = span_u32(bytes, AT_FORMAT);
    const Encoding *known = encoding_of_vulkan(format);
    if (known)
        file->encoding = *known;
    else if (format != 0)
        return failure(error, "Vulkan format %u is not supported", format);
    else if (!read_basis_encoding(descriptor, file, error))
        return false;

    const uint32_t scheme = span_u32(bytes, AT_SUPERCOMPRESSION);
    if (scheme > PACKED_ZLIB ||
        (scheme == PACKED_BASIS_LZ) != (file->encoding.coding == CODING_ETC1S))
        return failure(error, "supercompression scheme %u is not supported for its format", scheme);
    file->supercompression = (Supercompression)scheme;
    return scheme != PACKED_BASIS_LZ || find_part(bytes, AT_CODEBOOKS, 8, &file->codebooks, error);
}

// KTXswizzle names the channels as they are stored, so it replaces the descriptor's arrangement.
static bool read_swizzle(Span bytes, TextureFile *file, Error *error)
{
    static const char key[] = "KTXswizzle";
    Span pairs, pair;
    if (!find_part(bytes, AT_PAIRS, 4, &pairs, error))
        return false;
    for (size_t at = 0; span_part(pairs, at + 4, span_u32(pairs, at), &pair);
         at += 4 + (pair.size + 3) / 4 * 4) {
        if (pair.size < sizeof key + 4 || memcmp(pair.data, key, sizeof key) != 0)
            continue;
        memcpy(file->swizzle, pair.data + sizeof key, 4);
        if (strspn(file->swizzle, "rgba01") != 4)
            return failure(error, "its KTXswizzle is not four of r, g, b, a, 0 and 1");
    }
    return true;
}

static bool find_levels(Span bytes, TextureFile *file, Error *error)
{
    const uint32_t count = MAX(span_u32(bytes, AT_LEVEL_COUNT), 1);
    if (count - 1 > image_most_mipmaps(&(Image){.width = file->width, .height = file->height}))
        return failure(error, "%ux%u pixels cannot have %u levels", file->width, file->height,
                       count);
    file->level_count = count;
    for (uint32_t level = 0; level < count; level++) {
        Span *found = &file->levels[level];
        if (!find_part(bytes, AT_LEVELS + level * LEVEL_ENTRY_BYTES, 8, found, error))
            return false;
        if (!file->supercompression && found->size != texture_file_level_bytes(file, level))
            return failure(error, "level %u is damaged: it has %zu bytes, not %zu", level,
                           found->size, texture_file_level_bytes(file, level));
    }
    return true;
}

bool ktx2_read(Span bytes, TextureFile *file, Error *error)
{
    *file = (TextureFile){.swizzle = "rgba"};
    if (bytes.size < AT_LEVELS)
        return failure(error, "the KTX2 file is cut short");
    file->width = span_u32(bytes, AT_WIDTH);
    file->height = MAX(span_u32(bytes, AT_HEIGHT), 1); // a 1D texture has none
    if (span_u32(bytes, AT_DEPTH) > 1 || span_u32(bytes, AT_LAYER_COUNT) > 1 ||
        span_u32(bytes, AT_FACE_COUNT) > 1)
        return failure(error, "it is a cube map, an array or a volume, not one image");
    return texture_file_check_size(file, error) && read_encoding(bytes, file, error) &&
           read_swizzle(bytes, file, error) && find_levels(bytes, file, error);
}
