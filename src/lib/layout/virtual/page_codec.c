// The indices go through meshoptimizer's codec. Each vertex is then predicted from the triangles
// before it, as the fourth corner of a parallelogram (Touma and Gotsman, "Triangle Mesh
// Compression", 1998). Of the difference, the number of bits goes through zstd's entropy coder, and
// the bits themselves, which are noise, are stored as they are.
//
// Floats are predicted as the integers that their bits make, so nothing is lost or rounded.
#include "lib/layout/virtual/page_codec.h"

#include <meshoptimizer.h>
#include <string.h>
#include <zstd.h>

#include "base/bytes.h"
#include "base/escape.h"
#include "lib/layout/cluster/renumber.h"

// A channel is one number of each vertex.
enum { POSITION = 0, UV = 3, NORMAL = 7, COLOR = 10, TANGENT = 14, CHANNELS = 18 };
enum { DIRECTION_ONE = 511, EDGE_SLOT_BITS = 13, WORD_BYTES = 8 };

// The code is this, a zstd frame with the indices and each channel's bit counts, and the bits.
typedef struct {
    uint32_t channels; // a bit for each in which some vertex differs from PLAIN
    uint16_t index_bytes, padding;
    uint32_t frame_bytes;
} Preamble;

static const Vertex PLAIN = {.color = COLOR_WHITE};

// A vertex is expected at a + b - opposite. Without a triangle to go by, all three are one vertex.
typedef struct {
    uint16_t a, b, opposite;
} Prediction;

// Floats in their order, so that near ones are near as integers.
static uint32_t from_float(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? bits ^ INT32_MAX : bits;
}

static float to_float(uint32_t value)
{
    const uint32_t bits = value >> 31 ? value ^ INT32_MAX : value;
    float result;
    memcpy(&result, &bits, sizeof result);
    return result;
}

static uint32_t from_direction(float axis)
{
    return (uint32_t)(int32_t)(glm_clamp(axis, -1, 1) * DIRECTION_ONE + copysignf(0.5f, axis));
}

static float to_direction(uint32_t value)
{
    return (float)MAX(MIN((int32_t)value, DIRECTION_ONE), -DIRECTION_ONE) / DIRECTION_ONE;
}

static uint32_t channel_of(const Vertex *vertex, uint32_t channel)
{
    if (channel < UV)
        return from_float(vertex->position.raw[channel]);
    if (channel < NORMAL)
        return from_float(vertex->uv[(channel - UV) / 2].raw[(channel - UV) % 2]);
    if (channel < COLOR)
        return from_direction(vertex->normal.raw[channel - NORMAL]);
    if (channel < TANGENT)
        return vertex->color[channel - COLOR];
    return from_direction((float)vertex->tangent[channel - TANGENT] / TANGENT_ONE);
}

// False if the value is not finite.
static bool set_channel(Vertex *vertex, uint32_t channel, uint32_t value)
{
    if (channel < UV)
        return isfinite(vertex->position.raw[channel] = to_float(value));
    if (channel < NORMAL)
        return isfinite(vertex->uv[(channel - UV) / 2].raw[(channel - UV) % 2] = to_float(value));
    if (channel < COLOR)
        vertex->normal.raw[channel - NORMAL] = to_direction(value);
    else if (channel < TANGENT)
        vertex->color[channel - COLOR] = (uint16_t)value;
    else
        vertex->tangent[channel - TANGENT] = (int16_t)(to_direction(value) * TANGENT_ONE);
    return true;
}

static uint32_t attribute_of(uint32_t channel)
{
    return channel < UV        ? 0
           : channel < UV + 2  ? PAGED_UV0
           : channel < NORMAL  ? PAGED_UV1
           : channel < COLOR   ? PAGED_NORMALS
           : channel < TANGENT ? PAGED_COLORS
                               : PAGED_TANGENTS;
}

static uint32_t edge_slot(uint32_t from, uint32_t to)
{
    return (from * 0x9e3779b1u + to * 0x85ebca6bu) >> (32 - EDGE_SLOT_BITS);
}

// False unless the indices number exactly `vertex_count` vertices in the order of their first use.
// Edges that share a slot only make for a poor prediction.
static bool predict(const uint32_t *indices, uint32_t index_count, uint32_t vertex_count,
                    Prediction *predictions)
{
    uint16_t opposites[1 << EDGE_SLOT_BITS] = {0}; // plus 1
    uint32_t known = 0;
    for (const uint32_t *triangle = indices; triangle < indices + index_count; triangle += 3) {
        for (uint32_t i = 0; i < 3; i++) {
            if (triangle[i] < known)
                continue;
            if (triangle[i] > known || known == vertex_count)
                return false;
            const uint32_t a = triangle[(i + 1) % 3], b = triangle[(i + 2) % 3];
            const uint32_t opposite = a < known && b < known ? opposites[edge_slot(b, a)] : 0;
            const uint16_t near = (uint16_t)(a < known ? a : b < known ? b : MAX(known, 1) - 1);
            predictions[known++] =
                opposite > 0 ? (Prediction){(uint16_t)a, (uint16_t)b, (uint16_t)(opposite - 1)}
                             : (Prediction){near, near, near};
        }
        for (uint32_t i = 0; i < 3; i++)
            opposites[edge_slot(triangle[i], triangle[(i + 1) % 3])] =
                (uint16_t)(triangle[(i + 2) % 3] + 1);
    }
    return known == vertex_count;
}

// Directions and colours are too rough for a parallelogram, and take the mean of its near side.
static uint32_t expected(const uint32_t *values, Prediction prediction, uint32_t channel)
{
    const uint32_t a = values[prediction.a], b = values[prediction.b];
    return channel < NORMAL ? a + b - values[prediction.opposite]
                            : a + (uint32_t)((int32_t)(b - a) / 2);
}

// Bits are read and written a word at a time, so a word's room must follow them.
static void put_bits(uint8_t *bits, size_t *position, uint64_t value, uint32_t count)
{
    const uint64_t word = bits[*position / 8] | value << *position % 8;
    memcpy(bits + *position / 8, &word, sizeof word);
    *position += count;
}

static uint32_t take_bits(const uint8_t *bits, size_t *position, uint32_t count)
{
    uint64_t word;
    memcpy(&word, bits + *position / 8, sizeof word);
    word >>= *position % 8;
    *position += count;
    return (uint32_t)(word & ((UINT64_C(1) << count) - 1));
}

typedef struct {
    uint32_t indices[MAX_PAGE_CORNERS], values[MAX_PAGE_CORNERS];
    Prediction predictions[MAX_PAGE_CORNERS];
    uint8_t symbols[MAX_PAGE_CORNERS * sizeof(uint32_t) * 2];
    uint8_t bits[CHANNELS * MAX_PAGE_CORNERS * sizeof(uint32_t) + WORD_BYTES];
    size_t bit_count;
    uint8_t frame[ZSTD_COMPRESSBOUND((CHANNELS + 8) * MAX_PAGE_CORNERS)];
    ZSTD_outBuffer output;
    ZSTD_CCtx *zstd;
} Encoder;

// A block of its own, so that it gets a table of frequencies of its own.
static void compress_symbols(Encoder *encoder, size_t count, ZSTD_EndDirective then)
{
    ZSTD_inBuffer input = {encoder->symbols, count, 0};
    if (ZSTD_compressStream2(encoder->zstd, &encoder->output, &input, then) != 0)
        escape_now(sizeof *encoder); // the frame has room, so only memory can be lacking
}

static void encode_channel(Encoder *encoder, uint32_t channel, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t guess = i > 0 ? expected(encoder->values, encoder->predictions[i], channel) : 0;
        const uint32_t difference = encoder->values[i] - guess;
        const uint32_t folded = difference << 1 ^ (0 - (difference >> 31)); // 0, -1, 1, -2, ...
        const uint32_t length = folded > 0 ? 32 - (uint32_t)__builtin_clz(folded) : 0;
        encoder->symbols[i] = (uint8_t)length;
        if (length > 1) // the highest bit is known to be set
            put_bits(encoder->bits, &encoder->bit_count, folded ^ 1u << (length - 1), length - 1);
    }
    compress_symbols(encoder, count, ZSTD_e_flush);
}

// Leaves the indices as they will be decoded, and returns each vertex's number in the mesh.
static uint32_t *encode_indices(Encoder *encoder, const uint32_t *indices, uint32_t count,
                                Preamble *preamble)
{
    uint32_t *used = renumber(indices, count, encoder->indices);
    const size_t bytes = meshopt_encodeIndexBuffer(encoder->symbols, sizeof encoder->symbols,
                                                   encoder->indices, count);
    preamble->index_bytes = (uint16_t)bytes;
    compress_symbols(encoder, bytes, ZSTD_e_flush);
    meshopt_decodeIndexBuffer(encoder->indices, count, sizeof(uint32_t), encoder->symbols, bytes);
    uint32_t *order = renumber(encoder->indices, count, encoder->indices);
    for (uint32_t i = 0; i < count_of(order); i++)
        order[i] = used[order[i]];
    arrfree(used);
    return order;
}

uint32_t page_encode(Page *page, const Vertex *vertices, const uint32_t *indices, uint8_t **code)
{
    Encoder *encoder = reallocate(NULL, sizeof *encoder);
    encoder->bit_count = encoder->bits[0] = 0;
    encoder->output = (ZSTD_outBuffer){encoder->frame, sizeof encoder->frame, 0};
    encoder->zstd = ZSTD_createCCtx();
    if (!encoder->zstd)
        escape_now(sizeof *encoder);
    // Small tables are quick to clear, and the symbols repeat too little for short matches to pay.
    ZSTD_CCtx_setParameter(encoder->zstd, ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(encoder->zstd, ZSTD_c_windowLog, 13);
    ZSTD_CCtx_setParameter(encoder->zstd, ZSTD_c_hashLog, 8);
    ZSTD_CCtx_setParameter(encoder->zstd, ZSTD_c_minMatch, 7);

    Preamble preamble = {0};
    uint32_t *order = encode_indices(encoder, indices, 3 * page->triangle_count, &preamble);
    page->vertex_count = count_of(order);
    predict(encoder->indices, 3 * page->triangle_count, page->vertex_count, encoder->predictions);
    uint32_t attributes = 0;
    for (uint32_t channel = 0; channel < CHANNELS; channel++) {
        const uint32_t plain = channel_of(&PLAIN, channel);
        uint32_t differences = 0;
        for (uint32_t i = 0; i < page->vertex_count; i++) {
            encoder->values[i] = channel_of(&vertices[order[i]], channel);
            differences |= encoder->values[i] ^ plain;
        }
        if (differences == 0)
            continue;
        preamble.channels |= 1u << channel;
        attributes |= attribute_of(channel);
        encode_channel(encoder, channel, page->vertex_count);
    }
    compress_symbols(encoder, 0, ZSTD_e_end);

    preamble.frame_bytes = (uint32_t)encoder->output.pos;
    PUT_VALUE(code, preamble);
    bytes_put(code, encoder->frame, preamble.frame_bytes);
    bytes_put(code, encoder->bits, (encoder->bit_count + 7) / 8);
    bytes_put(code, &(uint64_t){0}, WORD_BYTES);
    arrfree(order);
    ZSTD_freeCCtx(encoder->zstd);
    free(encoder);
    return attributes;
}

typedef struct {
    uint32_t values[MAX_PAGE_CORNERS];
    Prediction predictions[MAX_PAGE_CORNERS];
    const uint8_t *lengths, *bits;
    size_t position, bit_count;
} Decoder;

static bool decode_channel(Decoder *decoder, uint32_t channel, Vertex *vertices, uint32_t count)
{
    size_t position = decoder->position;
    bool ok = true;
    decoder->values[0] = 0; // which the first vertex is predicted from
    for (uint32_t i = 0; i < count && ok; i++) {
        const uint32_t length = MIN(decoder->lengths[i], 32u), stored = length - (length > 0);
        const uint32_t folded =
            take_bits(decoder->bits, &position, stored) | (uint32_t)(length > 0) << stored;
        decoder->values[i] = expected(decoder->values, decoder->predictions[i], channel) +
                             (folded >> 1 ^ (0 - (folded & 1)));
        ok = set_channel(&vertices[i], channel, decoder->values[i]) &&
             position <= decoder->bit_count;
    }
    decoder->position = position;
    decoder->lengths += count;
    return ok;
}

// meshoptimizer's codec may turn a triangle, which changes the order of first use.
static bool decode_indices(const Page *page, const uint8_t *code, size_t bytes, uint32_t *indices)
{
    const uint32_t count = 3 * page->triangle_count;
    if (meshopt_decodeIndexBuffer(indices, count, sizeof *indices, code, bytes) != 0)
        return false;
    uint16_t numbers[MAX_PAGE_CORNERS] = {0}, used = 0; // plus 1
    for (uint32_t i = 0; i < count; i++) {
        if (indices[i] >= page->vertex_count)
            return false;
        if (numbers[indices[i]] == 0)
            numbers[indices[i]] = ++used;
        indices[i] = numbers[indices[i]] - 1u;
    }
    return true;
}

bool page_decode(const Page *page, const uint8_t *code, PageContent *content)
{
    ByteReader reader = {.next = code, .left = page->bytes};
    Preamble preamble;
    TAKE_VALUE(&reader, preamble);
    if (reader.failed || preamble.channels >> CHANNELS != 0 ||
        (uint64_t)preamble.frame_bytes + WORD_BYTES > reader.left)
        return false;
    const size_t symbol_count =
        preamble.index_bytes + (size_t)__builtin_popcount(preamble.channels) * page->vertex_count;
    uint8_t *symbols = reallocate(NULL, symbol_count + 1);
    Decoder decoder;
    decoder.lengths = symbols + preamble.index_bytes;
    decoder.bits = reader.next + preamble.frame_bytes;
    decoder.position = 0;
    decoder.bit_count = 8 * (reader.left - preamble.frame_bytes - WORD_BYTES);
    bool ok =
        ZSTD_decompress(symbols, symbol_count, reader.next, preamble.frame_bytes) == symbol_count &&
        decode_indices(page, symbols, preamble.index_bytes, content->indices) &&
        predict(content->indices, 3 * page->triangle_count, page->vertex_count, decoder.predictions);
    for (uint32_t i = 0; ok && i < page->vertex_count; i++)
        content->vertices[i] = PLAIN;
    for (uint32_t channel = 0; ok && channel < CHANNELS; channel++)
        if (preamble.channels >> channel & 1)
            ok = decode_channel(&decoder, channel, content->vertices, page->vertex_count);
    free(symbols);
    return ok;
}
