// KTX2 and DDS files, which hold a texture in a GPU's own format, with its mipmaps. Reading one
// only finds its parts, so that its size can be judged before it is decoded.
#pragma once

#include <string.h>

#include "base/error.h"
#include "lib/scene/image.h"

// Bytes of a file.
typedef struct {
    const uint8_t *data;
    size_t size;
} Span;

// False if the part is not all there.
static inline bool span_part(Span whole, uint64_t offset, uint64_t size, Span *part)
{
    const bool fits = offset <= whole.size && size <= whole.size - offset;
    *part = fits ? (Span){whole.data + offset, size} : (Span){whole.data, 0};
    return fits;
}

// A little-endian number of up to 8 bytes, or 0 past the end.
static inline uint64_t span_number(Span span, uint64_t offset, size_t size)
{
    uint64_t number = 0;
    if (span_part(span, offset, size, &span))
        memcpy(&number, span.data, size);
    return number;
}

static inline uint32_t span_u32(Span span, uint64_t offset)
{
    return (uint32_t)span_number(span, offset, 4);
}

typedef enum {
    CODING_BC,
    CODING_SIGNED_BC, // BC4 or BC5
    CODING_PIXELS,
    CODING_ETC1S,
    CODING_UASTC,
} Coding;

// How a file stores a level.
typedef struct {
    Coding coding;
    ImageFormat format;   // what it decodes to
    uint32_t pixel_bytes; // for CODING_PIXELS, as are the masks
    uint64_t masks[4];    // the bits of red, green, blue and alpha
} Encoding;

typedef enum { PACKED_NOT, PACKED_BASIS_LZ, PACKED_ZSTD, PACKED_ZLIB } Supercompression;

typedef struct {
    uint32_t width, height, level_count;
    Span levels[IMAGE_MOST_LEVELS];
    Encoding encoding;
    Supercompression supercompression;
    Span codebooks; // ETC1S's
    bool srgb, premultiplied;
    char swizzle[5]; // where red, green, blue and alpha come from: each one of "rgba01"
} TextureFile;

bool is_ktx2(Span bytes);
bool is_dds(Span bytes);

// `file` points into `bytes`. It has the width and height even if they are past the limit.
bool ktx2_read(Span bytes, TextureFile *file, Error *error);
bool dds_read(Span bytes, TextureFile *file, Error *error);

// For those two: refuses an image without pixels, or past the limit.
bool texture_file_check_size(const TextureFile *file, Error *error);

// The bytes that a level takes in the file, without supercompression. Not for ETC1S.
size_t texture_file_level_bytes(const TextureFile *file, uint32_t level);

// About how much memory decoding it takes.
size_t texture_file_decoded_bytes(const TextureFile *file);

// BC blocks stay as they are, unless their channels must be rearranged. The rest becomes RGBA8.
bool texture_file_decode(const TextureFile *file, Image *image, Error *error);
