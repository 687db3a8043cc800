// Microsoft's DirectDraw Surface: a header, perhaps a second one, and then the levels.
#include "app/scene/read/texture_files/encodings.h"
#include "base/memory.h"

// Where the fields are in the file.
enum {
    AT_HEIGHT = 12,
    AT_WIDTH = 16,
    AT_LEVEL_COUNT = 28,
    AT_PIXEL_FLAGS = 80,
    AT_FOUR_CC = 84,
    AT_PIXEL_BITS = 88,
    AT_MASKS = 92,
    AT_CAPS_2 = 112,
    HEADER_END = 128,
    AT_DXGI_FORMAT = 128,
    AT_DIMENSION = 132,
    AT_MISC_FLAGS = 136,
    AT_ARRAY_SIZE = 140,
    AT_ALPHA_MODE = 144,
    DX10_HEADER_END = 148,
};

enum { HAS_ALPHA = 0x1, HAS_FOUR_CC = 0x4, IS_RGB = 0x40, IS_LUMINANCE = 0x20000 };
enum { CAPS_CUBE_OR_VOLUME = 0x200200, MISC_CUBE = 0x4, DIMENSION_VOLUME = 4 };
enum { ALPHA_MODE_PREMULTIPLIED = 2 };

bool is_dds(Span bytes)
{
    return bytes.size >= 4 && memcmp(bytes.data, "DDS ", 4) == 0;
}

static bool has_four_cc(Span bytes, const char *code)
{
    return span_u32(bytes, AT_PIXEL_FLAGS) & HAS_FOUR_CC &&
           memcmp(bytes.data + AT_FOUR_CC, code, 4) == 0;
}

static bool read_masks(Span bytes, Encoding *encoding, Error *error)
{
    const uint32_t flags = span_u32(bytes, AT_PIXEL_FLAGS), bits = span_u32(bytes, AT_PIXEL_BITS);
    if (!(flags & (IS_RGB | IS_LUMINANCE)) || bits == 0 || bits > 32 || bits % 8 != 0)
        return failure(error, "the DDS pixel format with flags 0x%x and %u bits is not supported",
                       flags, bits);
    *encoding = (Encoding){.coding = CODING_PIXELS, .pixel_bytes = bits / 8};
    for (uint32_t channel = 0; channel < (flags & HAS_ALPHA ? 4u : 3u); channel++)
        encoding->masks[channel] = span_u32(bytes, AT_MASKS + 4 * channel);
    if (flags & IS_LUMINANCE) { // writers disagree on these masks, but alpha is the upper half
        const uint64_t all = (UINT64_C(1) << bits) - 1;
        const uint64_t grey = flags & HAS_ALPHA ? all >> bits / 2 : all;
        *encoding =
            (Encoding){CODING_PIXELS, IMAGE_RGBA8, bits / 8, {grey, grey, grey, all - grey}};
    }
    return true;
}

static bool read_encoding(Span bytes, TextureFile *file, Error *error)
{
    const Encoding *known;
    if (has_four_cc(bytes, "DX10")) {
        known = encoding_of_dxgi(span_u32(bytes, AT_DXGI_FORMAT));
        if (!known)
            return failure(error, "DXGI format %u is not supported",
                           span_u32(bytes, AT_DXGI_FORMAT));
        file->premultiplied = (span_u32(bytes, AT_ALPHA_MODE) & 7) == ALPHA_MODE_PREMULTIPLIED;
    } else if (span_u32(bytes, AT_PIXEL_FLAGS) & HAS_FOUR_CC) {
        known = encoding_of_four_cc(bytes.data + AT_FOUR_CC);
        if (!known)
            return failure(error, "the DDS format with the code 0x%x is not supported",
                           span_u32(bytes, AT_FOUR_CC));
        file->premultiplied = has_four_cc(bytes, "DXT2") || has_four_cc(bytes, "DXT4");
    } else {
        return read_masks(bytes, &file->encoding, error);
    }
    file->encoding = *known;
    return true;
}

static bool is_one_image(Span bytes)
{
    if (span_u32(bytes, AT_CAPS_2) & CAPS_CUBE_OR_VOLUME)
        return false;
    return !has_four_cc(bytes, "DX10") ||
           (span_u32(bytes, AT_DIMENSION) != DIMENSION_VOLUME &&
            !(span_u32(bytes, AT_MISC_FLAGS) & MISC_CUBE) && span_u32(bytes, AT_ARRAY_SIZE) <= 1);
}

bool dds_read(Span bytes, TextureFile *file, Error *error)
{
    *file = (TextureFile){.swizzle = "rgba"};
    if (bytes.size < HEADER_END || (has_four_cc(bytes, "DX10") && bytes.size < DX10_HEADER_END))
        return failure(error, "the DDS file is cut short");
    file->width = span_u32(bytes, AT_WIDTH);
    file->height = span_u32(bytes, AT_HEIGHT);
    if (!texture_file_check_size(file, error) || !read_encoding(bytes, file, error))
        return false;
    if (!is_one_image(bytes))
        return failure(error, "it is a cube map, an array or a volume, not one image");

    // Some writers count more mipmaps than they write. The renderer makes those that are missing.
    const uint32_t most =
        1 + image_most_mipmaps(&(Image){.width = file->width, .height = file->height});
    const uint32_t counted = MIN(MAX(span_u32(bytes, AT_LEVEL_COUNT), 1), most);
    size_t offset = has_four_cc(bytes, "DX10") ? DX10_HEADER_END : HEADER_END;
    while (file->level_count < counted &&
           span_part(bytes, offset, texture_file_level_bytes(file, file->level_count),
                     &file->levels[file->level_count]))
        offset += file->levels[file->level_count++].size;
    return file->level_count > 0 || failure(error, "the DDS file is cut short");
}
